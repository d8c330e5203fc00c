//! The layout of a treemap.

use eframe::egui::{self, Rect};

/// Lays out shares, largest first, in strips along the shorter side, keeping tiles near to squares.
pub fn squarify(mut shares: &[f32], mut free: Rect) -> Vec<Rect> {
    let mut rects = Vec::new();
    while !shares.is_empty() {
        let (scale, along) = (free.area() / shares.iter().sum::<f32>(), usize::from(free.width() >= free.height()));
        let thickness = |count: usize| shares[..count].iter().sum::<f32>() * scale / free.size()[along];
        let worst = |count: usize| {
            let ratios = [shares[0], shares[count - 1]].map(|share| share * scale / thickness(count).powi(2));
            ratios[0].max(1.0 / ratios[1])
        };
        let count = (1..shares.len()).find(|count| worst(count + 1) > worst(*count)).unwrap_or(shares.len());
        let (thickness, mut corner) = (thickness(count), free.min);
        for share in &shares[..count] {
            let mut size = egui::Vec2::splat(thickness);
            size[along] = share * scale / thickness;
            rects.push(if size.is_finite() { Rect::from_min_size(corner, size) } else { Rect::from_pos(free.max) });
            corner[along] += size[along];
        }
        free.min[1 - along] += if thickness.is_finite() { thickness } else { 0.0 };
        shares = &shares[count..];
    }
    rects
}

#[cfg(test)]
mod tests {
    use eframe::egui::vec2;

    use super::*;

    #[test]
    fn tiles_have_their_shares_and_do_not_overlap() {
        let (shares, area) =
            ([6.0, 6.0, 4.0, 3.0, 2.0, 2.0, 1.0], Rect::from_min_size(egui::pos2(10.0, 20.0), vec2(600.0, 400.0)));
        let rects = squarify(&shares, area);
        assert_eq!(rects.len(), shares.len());
        for (place, (rect, share)) in rects.iter().zip(shares).enumerate() {
            assert!((rect.area() - share * 10_000.0).abs() < 1.0 && area.expand(0.01).contains_rect(*rect));
            assert!(rect.size().max_elem() < 3.0 * rect.size().min_elem());
            assert!(rects[..place].iter().all(|other| !other.shrink(0.01).intersects(*rect)));
        }
    }
}
