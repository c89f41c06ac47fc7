//! The part of a long row or column that a picture has room for.

use super::canvas::{Canvas, MONO, put};
use super::palette::MUTED;
use super::words::mono_width;

/// The indexes to draw, in order. `None` stands for those left out.
pub type Excerpt = Vec<Option<usize>>;

/// All `len` indexes if there are at most `most`, or else `ends` from each end.
pub fn excerpt(len: usize, most: usize, ends: usize) -> Excerpt {
    if len <= most.max(2 * ends + 1) {
        return (0..len).map(Some).collect();
    }
    (0..ends).map(Some).chain([None]).chain((len - ends..len).map(Some)).collect()
}

/// Rows and columns of equal cells, with their numbers along the left and the top.
pub struct NumberedCells {
    pub rows: Excerpt,
    pub cols: Excerpt,
    pub cell_width: usize,
    pub cell_height: usize,
}

impl NumberedCells {
    const TOP: usize = 20;

    fn left(&self) -> usize {
        let last = self.rows.iter().flatten().last().unwrap_or(&0);
        mono_width(&last.to_string(), 12) + 12
    }

    /// A canvas with the numbers on it, and the cells that `draw` makes from a row and a column.
    pub fn draw(&self, mut draw: impl FnMut(&mut Canvas, usize, usize)) -> Canvas {
        let (left, width, height) = (self.left(), self.cell_width, self.cell_height);
        let x = |place: usize| left + place * width;
        let y = |place: usize| Self::TOP + place * height;
        let mut canvas = Canvas::new(x(self.cols.len()), y(self.rows.len()));
        canvas.group(format_args!(r#"font-family="{MONO}""#), |canvas| {
            for (place, col) in self.cols.iter().enumerate() {
                col.inspect(|col| canvas.text(x(place) + width / 2, 12, MUTED, col));
            }
            for (place, row) in self.rows.iter().enumerate() {
                row.inspect(|row| canvas.text(left / 2 - 2, y(place) + height / 2 + 4, MUTED, row));
            }
        });
        for (down, &row) in self.rows.iter().enumerate() {
            for (across, &col) in self.cols.iter().enumerate() {
                canvas.at(x(across), y(down), |canvas| match (row, col) {
                    (Some(row), Some(col)) => draw(canvas, row, col),
                    _ => dots(canvas, width / 2, height / 2, col.is_none(), row.is_none()),
                });
            }
        }
        canvas
    }
}

/// Three dots around (`x`, `y`) that run across, down, or both ways at once.
pub fn dots(canvas: &mut Canvas, x: usize, y: usize, across: bool, down: bool) {
    let (dx, dy) = (7 * usize::from(across), 7 * usize::from(down));
    let muted = canvas.style.colours().muted;
    put!(
        canvas,
        r#"<path d="M{} {}h.1m{dx} {dy}h.1m{dx} {dy}h.1" stroke="{muted}" stroke-width="3"/>"#,
        x - dx,
        y - dy,
    );
}
