//! What TikZ pictures and LaTeX tables share: users' text as text, and a file that is a document by itself and a
//! fragment inside another.

use std::fmt::Write;

use super::{Point, text_width};
use crate::files::printable_line;

/// Gives a letter if the engine and the font have it, and otherwise its number.
const ANY_LETTER: &str = r##"\providecommand\automazeletter[1]{\ifnum0\ifdefined\Uchar\iffontchar\font"#1 1\fi\fi=1 \Uchar"#1 \else[U+#1]\fi}"##;
/// `\begin{document}` makes `\@nodocument` do nothing.
const IN_A_DOCUMENT: &str = r"\expandafter\ifx\csname @nodocument\endcsname\relax";

/// `body` needs `preamble`, and takes up about `size` in points.
pub(crate) fn file(preamble: &str, size: Point, body: &str) -> String {
    let (width, height) = ((size.x + 30.0).ceil(), (size.y + 30.0).ceil());
    let letters = if body.contains(r"\automazeletter") { format!("{ANY_LETTER}\n") } else { String::new() };
    format!(
        r"% Compile this file by itself, or \input it in a document whose preamble has {preamble}
{IN_A_DOCUMENT}\let\automazeend\relax\else
  \documentclass{{article}}{preamble}
  \usepackage[paperwidth={width}pt, paperheight={height}pt, margin=10pt]{{geometry}}
  \def\automazeend{{\end{{document}}}}\pagestyle{{empty}}\begin{{document}}\centering
\fi
{letters}{body}%
\automazeend
"
    )
}

/// `text` as it is written, in any font encoding. Nothing in it is a command, or joins into a ligature.
pub(crate) fn escape(text: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let (mut out, text) = (String::new(), printable_line(text));
    for letter in text.chars() {
        let _ = match letter {
            _ if letter.is_ascii_alphanumeric() || ",.:;!?()+=/@".contains(letter) => write!(out, "{letter}"),
            ' ' => write!(out, r"\ "),
            '#' | '%' | '&' => write!(out, r"\{letter}"),
            // After `\\` the first two would be its options.
            '[' | '*' | ']' | '-' => write!(out, r"\mbox{{{letter}}}"),
            // Typewriter fonts alone have all of ASCII in its place.
            _ if letter.is_ascii() => write!(out, r"\texttt{{\symbol{{{}}}}}", u32::from(letter)),
            _ if let Some(digit) = RAISED.chars().position(|raised| raised == letter) => {
                write!(out, r"\textsuperscript{{{digit}}}")
            }
            _ if let Some(maths) = maths(letter) => write!(out, r"\ensuremath{{{maths}}}"),
            '–' => write!(out, r"\textendash{{}}"),
            '…' => write!(out, r"\dots{{}}"),
            '␣' => write!(out, r"\textvisiblespace{{}}"),
            'À'..='ÿ' | 'Ć'..='č' | 'Ł'..='ń' | 'Ő'..='š' | 'Ź'..='ž' if !"ÐðÞþŖŗ".contains(letter) => {
                write!(out, "{letter}")
            }
            _ => write!(out, r"\automazeletter{{{:04X}}}", u32::from(letter)),
        };
    }
    out
}

/// A generous guess at the width of `text` at a font `size`, where a letter may be given as its number.
pub(crate) fn width(text: &str, size: f32) -> f32 {
    text_width(text, size) + 4.0 * size * escape(text).matches(r"\automazeletter").count() as f32
}

fn maths(letter: char) -> Option<&'static str> {
    const GREEK: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi
        \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";
    Some(match letter {
        'α'..='ω' => GREEK.split_whitespace().nth(letter as usize - 'α' as usize)?,
        'Σ' => r"\Sigma",
        '↑' => r"\uparrow",
        '→' => r"\rightarrow",
        '↓' => r"\downarrow",
        '←' => r"\leftarrow",
        '∅' => r"\emptyset",
        '−' => "-",
        '·' => r"\cdot",
        '×' => r"\times",
        '÷' => r"\div",
        _ => return None,
    })
}
