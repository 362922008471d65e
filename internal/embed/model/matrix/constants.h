// Numbers that every instruction set shares. Each file that includes this gets
// its own copy of the table.

// CONSTANT fills 64 bytes, so that a vector of any width can be read there.
#define FOUR(at, v) DATA table<>+(at)(SB)/4, $(v); DATA table<>+(at+4)(SB)/4, $(v); DATA table<>+(at+8)(SB)/4, $(v); DATA table<>+(at+12)(SB)/4, $(v)
#define CONSTANT(at, v) FOUR(at, v); FOUR(at+16, v); FOUR(at+32, v); FOUR(at+48, v)

// Adding 1.5·2^23 rounds a number to an integer, left in the low bits.
#define ROUNDER 0
CONSTANT(ROUNDER, 12582912.0)

// A minimax polynomial for 2^f on [-1/2, 1/2], with a relative error of 8e-8.
#define EXP(power) (64+64*power)
CONSTANT(EXP(0), 1.00000007)
CONSTANT(EXP(1), 0.693146967)
CONSTANT(EXP(2), 0.240221196)
CONSTANT(EXP(3), 0.0555071328)
CONSTANT(EXP(4), 0.0096755493)
CONSTANT(EXP(5), 0.00132764946)

// GELU(x) = max(x, 0) - t·Q(t), where t = |x| and Q(t) = erfc(t/√2)/2 is the
// tail of the normal distribution. This polynomial is log2 Q(t) on [0, 6],
// fitted to keep the error of t·Q(t) under 1e-7. Past 6, t·Q(t) is below 1e-8.
#define TAIL(power) (448+64*power)
CONSTANT(TAIL(0), -0.999999098)
CONSTANT(TAIL(1), -1.15114493)
CONSTANT(TAIL(2), -0.45893489)
CONSTANT(TAIL(3), -0.0532050222)
CONSTANT(TAIL(4), 0.00795373022)
CONSTANT(TAIL(5), -0.000732306761)
CONSTANT(TAIL(6), 0.0000290406605)
#define TAIL_END 896
CONSTANT(TAIL_END, 6.0)

// Softmax stops at 2^-64, far from the subnormal numbers that are slow to multiply.
#define LEAST_POWER 960
CONSTANT(LEAST_POWER, -64.0)
#define LOG2_E 1024
CONSTANT(LOG2_E, 1.44269504)
#define ONE 1088
CONSTANT(ONE, 1.0)

GLOBL table<>(SB), RODATA|NOPTR, $1152
