package pdf

import (
	"strconv"
	"strings"
	"sync"
)

// glyphNames pairs the usual names of Adobe's and TeX's fonts with their text.
const glyphNames = `exclam ! quotedbl " numbersign # dollar $ percent % ampersand & quotesingle '
parenleft ( parenright ) asterisk * plus + comma , hyphen - period . slash / zero 0 one 1 two 2 three 3
four 4 five 5 six 6 seven 7 eight 8 nine 9 colon : semicolon ; less < equal = greater > question ? at @
bracketleft [ backslash \ bracketright ] asciicircum ^ underscore _ braceleft { bar | braceright }
asciitilde ~ quoteleft ‘ quoteright ’ quotedblleft “ quotedblright ” quotesinglbase ‚ quotedblbase „
guillemotleft « guillemotright » guilsinglleft ‹ guilsinglright › endash – emdash — bullet • ellipsis …
dagger † daggerdbl ‡ section § paragraph ¶ periodcentered · exclamdown ¡ questiondown ¿ cent ¢ sterling £
yen ¥ Euro € florin ƒ currency ¤ copyright © registered ® trademark ™ degree ° perthousand ‰ brokenbar ¦
ordfeminine ª ordmasculine º onehalf ½ onequarter ¼ threequarters ¾ onesuperior ¹ twosuperior ²
threesuperior ³ fraction ⁄ sfthyphen - visiblespace ␣ ff ff fi fi fl fl ffi ffi ffl ffl
AE Æ ae æ OE Œ oe œ Oslash Ø oslash ø Lslash Ł lslash ł Eth Ð eth ð Thorn Þ thorn þ germandbls ß
dotlessi ı dotlessj ȷ Dcroat Đ dcroat đ Eng Ŋ eng ŋ IJ Ĳ ij ĳ
minus − plusminus ± multiply × divide ÷ logicalnot ¬ logicaland ∧ logicalor ∨ lessequal ≤ greaterequal ≥
notequal ≠ approxequal ≈ equivalence ≡ similar ∼ infinity ∞ radical √ summation ∑ product ∏ integral ∫
partialdiff ∂ element ∈ union ∪ intersection ∩ emptyset ∅ universal ∀ existential ∃ asteriskmath ∗
dotmath ⋅ prime ′ minute ′ openbullet ◦ angleleft ⟨ angleright ⟩ angbracketleft ⟨ angbracketright ⟩
arrowleft ← arrowright → arrowup ↑ arrowdown ↓ arrowboth ↔ arrowdblleft ⇐ arrowdblright ⇒ arrowdblboth ⇔
alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu µ nu ν xi ξ
omicron ο pi π rho ρ sigma σ sigma1 ς tau τ upsilon υ phi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ
Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω`

// accents lists each accent's name, its own character, and pairs of a letter without and with it.
var accents = []struct{ name, alone, letters string }{
	{"acute", "´", "AÁaáCĆcćEÉeéIÍiíıíLĹlĺNŃnńOÓoóRŔrŕSŚsśUÚuúYÝyýZŹzź"},
	{"grave", "`", "AÀaàEÈeèIÌiìıìOÒoòUÙuù"},
	{"circumflex", "ˆ", "AÂaâEÊeêIÎiîıîOÔoôUÛuû"},
	{"dieresis", "¨", "AÄaäEËeëIÏiïıïOÖoöUÜuüYŸyÿ"},
	{"tilde", "˜", "AÃaãNÑnñOÕoõ"},
	{"caron", "ˇ", "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"},
	{"cedilla", "¸", "CÇcçSŞsşTŢtţ"},
	{"ring", "˚", "AÅaåUŮuů"},
	{"ogonek", "˛", "AĄaąEĘeęIĮiįUŲuų"},
	{"macron", "¯", "AĀaāEĒeēIĪiīOŌoōUŪuū"},
	{"breve", "˘", "AĂaăGĞgğ"},
	{"dotaccent", "˙", "EĖeėIİZŻzż"},
	{"hungarumlaut", "˝", "OŐoőUŰuű"},
}

// glyphTables returns the text of each name, and the letter that an accent and a letter make.
var glyphTables = sync.OnceValues(func() (names map[string]string, composed map[[2]string]string) {
	names, composed = map[string]string{"space": " ", "nbspace": " "}, map[[2]string]string{}
	for words := strings.Fields(glyphNames); len(words) > 0; words = words[2:] {
		names[words[0]] = words[1]
	}
	for _, accent := range accents {
		names[accent.name] = accent.alone
		for pair := strings.Split(accent.letters, ""); len(pair) > 0; pair = pair[2:] {
			names[pair[0]+accent.name], composed[[2]string{accent.alone, pair[0]}] = pair[1], pair[1]
		}
	}
	return names, composed
})

// glyphText reads a name by the rules of the Adobe Glyph List: a suffix after a period is dropped,
// underscores join the parts of a ligature, and uniXXXX and uXXXXX give code points.
func glyphText(glyph string) (text string) {
	if len(glyph) == 1 && glyph[0] < 0x80 {
		return glyph // Bitmap fonts name digits and punctuation that way too.
	}
	names, _ := glyphTables()
	glyph, _, _ = strings.Cut(glyph, ".")
	for part := range strings.SplitSeq(glyph, "_") {
		if known, ok := names[part]; ok {
			text += known
		} else if len(part) == 1 && part[0] < 0x80 {
			text += part
		} else if digits, ok := strings.CutPrefix(part, "uni"); ok && len(digits)%4 == 0 {
			for ; digits != ""; digits = digits[4:] {
				text += codePoint(digits[:4])
			}
		} else if digits, ok := strings.CutPrefix(part, "u"); ok && 4 <= len(digits) && len(digits) <= 6 {
			text += codePoint(digits)
		}
	}
	return text
}

func codePoint(digits string) string {
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil {
		return ""
	}
	return string(rune(n))
}
