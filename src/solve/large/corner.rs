//! The shortest ways to put in the last two tiles of a line.

use std::collections::VecDeque;

/// Where the gap and the two tiles are, as column and row, in the two columns by three rows at
/// the end of a line that lies on top.
pub type Places = [(i16, i16); 3];

/// For each way that they can stand, the gap's next step.
pub struct Corner([Option<(i16, i16)>; 216]);

fn number(places: Places) -> usize {
    places.iter().fold(0, |number, &(x, y)| 6 * number + (2 * y + x) as usize)
}

fn after([gap, first, second]: Places, step: (i16, i16)) -> Places {
    let next = (gap.0 + step.0, gap.1 + step.1);
    let moved = |tile| if tile == next { gap } else { tile };
    [next, moved(first), moved(second)]
}

impl Corner {
    /// Searches breadth first, back from the filled line.
    pub fn new() -> Self {
        let mut steps = [None; 216];
        let is_filled = |places: Places| places[1..] == [(0, 0), (1, 0)];
        let mut queue = VecDeque::from([(0, 1), (1, 1)].map(|gap| [gap, (0, 0), (1, 0)]));
        while let Some(places) = queue.pop_front() {
            for step in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next @ [(x, y), ..] = after(places, step);
                let is_inside = (0..2).contains(&x) && (0..3).contains(&y);
                if is_inside && !is_filled(next) && steps[number(next)].is_none() {
                    steps[number(next)] = Some((-step.0, -step.1));
                    queue.push_back(next);
                }
            }
        }
        Self(steps)
    }

    /// The gap's steps that fill the line.
    pub fn steps(&self, mut places: Places) -> impl Iterator<Item = (i16, i16)> {
        std::iter::from_fn(move || {
            self.0[number(places)].inspect(|&step| places = after(places, step))
        })
    }
}
