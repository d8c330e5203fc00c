//! Suggests a name among thousands without comparing it with each.

use super::words;

/// How many are compared on each side of where the name would be.
const NEIGHBOURS: usize = 32;

/// A slip leaves a name's start or its end as it was, so what was meant is near it in one of the two orders.
#[derive(Clone, Default)]
pub struct Speller {
    names: Vec<String>,
    /// Each name's place, by its lower case read forward and read backward.
    orders: [Vec<(String, usize)>; 2],
}

fn keys(name: &str) -> [String; 2] {
    let lower = name.to_lowercase();
    let backward = lower.chars().rev().collect();
    [lower, backward]
}

impl Speller {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut speller = Self { names: names.map(str::to_owned).collect(), ..Self::default() };
        for (place, name) in speller.names.iter().enumerate() {
            for (order, key) in speller.orders.iter_mut().zip(keys(name)) {
                order.push((key, place));
            }
        }
        for order in &mut speller.orders {
            order.sort();
        }
        speller
    }

    /// As [`words::nearest`].
    pub fn nearest(&self, name: &str) -> Option<&str> {
        let mut places = Vec::new();
        for (order, key) in self.orders.iter().zip(keys(name)) {
            let first = order.partition_point(|(other, _)| *other < key).saturating_sub(NEIGHBOURS);
            places.extend(order[first..].iter().take(2 * NEIGHBOURS).map(|(_, place)| *place));
        }
        places.sort();
        places.dedup();
        words::nearest(name, places.into_iter().map(|place| self.names[place].as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_at_either_end_or_a_wrong_folder_is_found_among_thousands() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut word = || String::from_iter((0..9).map(|_| random.lowercase()));
        let names = Vec::from_iter((0..3000).map(|_| format!("{}/{}", word(), word())));
        let speller = Speller::of(names.iter().map(String::as_str));
        for name in names.iter().step_by(500) {
            for slip in [format!("x{name}"), format!("{name}x"), name.to_uppercase(), format!("other{}", &name[9..])] {
                assert_eq!(speller.nearest(&slip), Some(name.as_str()), "{slip}");
            }
        }
    }
}
