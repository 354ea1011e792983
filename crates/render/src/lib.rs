//! Themes, pictures and figures.
//!
//! One [`Painter`] draws boards for PNG files, GIF files and the desktop viewer, so all look alike.

mod animation;
pub mod figure;
mod painter;
mod picture;
mod theme;

pub use animation::Animation;
pub use painter::{Painter, Scale, Shot, Viewport, cell_at, lattice_axes, states_by_pixel};
pub use picture::Picture;
pub use theme::{DotStyle, Texture, Textures, Theme};
