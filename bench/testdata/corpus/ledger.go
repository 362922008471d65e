package ledger

import "fmt"

// WithdrawCash takes an amount from the balance of an account.
func WithdrawCash(balance, amount int) (int, error) {
	if amount > balance {
		return 0, fmt.Errorf("cannot withdraw %d from this account", amount)
	}
	return balance - amount, nil
}

// YearlyInterest applies a rate in percent to the principal.
func YearlyInterest(principal, rate int) int {
	return principal * rate / 100
}
