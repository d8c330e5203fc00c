//! All that the stock game decides in one run of a mod.

use std::fmt;
use std::str::FromStr;

const RADIX: u32 = 36;
const DIGITS: usize = 3;
const TOUR: &str = "tour";

/// The first cell decides how the game starts, and each later one a move, with all that is made up in it. So a cell
/// can be cut out or replaced while the others keep their meaning. With no cell, the game takes its standard tour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape(pub Vec<u32>);

impl Tape {
    /// A cell is less than this.
    pub const CELL_VALUES: u32 = RADIX.pow(DIGITS as u32);
    /// As many as `check` runs of any project.
    pub const TOUR_FRAMES: u32 = 300;
    /// A tape ends its run by itself, and long before this.
    pub const MOST_FRAMES: u32 = 10_000;

    pub fn is_tour(&self) -> bool {
        self.0.is_empty()
    }
}

/// The token that `--replay` takes.
impl fmt::Display for Tape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.0.iter().flat_map(|cell| (0..DIGITS as u32).rev().map(move |place| cell / RADIX.pow(place)));
        let token: String = digits.filter_map(|digit| char::from_digit(digit % RADIX, RADIX)).collect();
        out.write_str(if self.is_tour() { TOUR } else { &token })
    }
}

impl FromStr for Tape {
    type Err = &'static str;

    fn from_str(token: &str) -> Result<Self, Self::Err> {
        if token.eq_ignore_ascii_case(TOUR) {
            return Ok(Self::default());
        }
        let digits: Option<Vec<u32>> = token.chars().map(|letter| letter.to_digit(RADIX)).collect();
        let digits = digits.filter(|digits| !digits.is_empty() && digits.len().is_multiple_of(DIGITS));
        let digits = digits.ok_or("it is no token from a report: copy the whole of it")?;
        Ok(Self(digits.chunks(DIGITS).map(|cell| cell.iter().fold(0, |sum, digit| sum * RADIX + digit)).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_gives_its_tape_back() {
        for (cells, token) in [(vec![], "tour"), (vec![0, 37, Tape::CELL_VALUES - 1], "000011zzz")] {
            assert_eq!(Tape(cells.clone()).to_string(), token);
            assert_eq!(token.to_uppercase().parse(), Ok(Tape(cells)));
        }
        for broken in ["", "00", "0 0", "äää"] {
            assert!(broken.parse::<Tape>().is_err(), "{broken}");
        }
    }
}
