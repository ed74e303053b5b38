//! The map from a flat board to a picture of it.

/// A place in a picture: x, then y.
pub type Point = [f32; 2];

/// A projective map that takes the unit square to a quadrilateral.
#[derive(Clone, Copy, Debug)]
pub struct Projection([[f32; 3]; 3]);

impl Projection {
    /// The map onto `corners`, if they go clockwise round a convex shape.
    pub fn onto(corners: [Point; 4]) -> Option<Self> {
        let cross = |[ax, ay]: Point, [bx, by]: Point| ax * by - ay * bx;
        let step =
            |from: usize, to: usize| [0, 1].map(|axis| corners[to % 4][axis] - corners[from % 4][axis]);
        if !(0..4).all(|corner| cross(step(corner, corner + 1), step(corner + 1, corner + 2)) > 0.0) {
            return None;
        }
        // How far the shape is from a parallelogram gives the two terms of the divisor.
        let skew = [0, 1].map(|axis| step(1, 0)[axis] + step(3, 2)[axis]);
        let area = cross(step(2, 1), step(2, 3));
        let (g, h) = (cross(skew, step(2, 3)) / area, cross(step(2, 1), skew) / area);
        let row = |axis: usize| {
            [
                step(0, 1)[axis] + g * corners[1][axis],
                step(0, 3)[axis] + h * corners[3][axis],
                corners[0][axis],
            ]
        };
        Some(Self([row(0), row(1), [g, h, 1.0]]))
    }

    pub fn apply(&self, [u, v]: Point) -> Point {
        let [x, y, divisor] = self.0.map(|[a, b, c]| a * u + b * v + c);
        // Beyond the horizon, points go far away instead of coming back from the other side.
        [x, y].map(|value| value / divisor.max(1e-3))
    }
}

/// The corners of a rectangle, clockwise from the top left.
pub fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub fn distance([ax, ay]: Point, [bx, by]: Point) -> f32 {
    ((ax - bx).powi(2) + (ay - by).powi(2)).sqrt()
}
