//! Between world positions and cells.

use moonnavkit::{ErrorKind, Frame, Point};

fn frames() -> impl Iterator<Item = Frame> {
    let origins = [[0.0, 0.0], [-10.0, -15.1], [0.1, 0.7], [448_251.3, 5_411_932.65]];
    let angles = [0.0, 1.0, -2.5, std::f64::consts::FRAC_PI_2, std::f64::consts::PI];
    origins.into_iter().flat_map(move |origin| {
        [1.0, 0.05, 0.3, 32.0].into_iter().flat_map(move |cell_size| {
            let frame = Frame::new(origin, cell_size).unwrap();
            angles.map(|angle: f64| frame.with_rotation(angle.cos(), angle.sin()).unwrap())
        })
    })
}

#[test]
fn a_cell_holds_its_centre_and_its_low_edges() {
    for frame in frames() {
        let ([origin_x, origin_y], [cosine, sine]) = (frame.origin(), frame.rotation());
        assert_eq!(frame.with_rotation(cosine, sine), Ok(frame));
        for cell in (-300..300).map(|index| Point::new(index, index * index % 1009 * 97 - 40_000)) {
            let inside_by = |share: f64| {
                let [x, y] = [cell.x, cell.y].map(|at| (f64::from(at) + share) * frame.cell_size());
                frame.world_to_cell([
                    origin_x + x * cosine - y * sine,
                    origin_y + x * sine + y * cosine,
                ])
            };
            assert_eq!(frame.world_to_cell(frame.cell_to_world(cell)), Some(cell), "{frame:?}");
            assert_eq!(inside_by(0.0), Some(cell), "{frame:?}");
            assert_eq!(inside_by(-1e-6), Some(Point::new(cell.x - 1, cell.y - 1)), "{frame:?}");
        }
    }
}

#[test]
fn edges_typed_as_decimals_are_edges() {
    let frame = Frame::new([-10.0, 0.0], 0.05).unwrap();
    for index in -2000..2000 {
        let position =
            [index * 5 - 1000, index * 5].map(|hundredths| f64::from(hundredths) / 100.0);
        assert_eq!(frame.world_to_cell(position), Some(Point::new(index, index)));
    }
}

#[test]
fn the_default_frame_is_exact() {
    let cell = |x: f64| Frame::default().world_to_cell([x, 9.5]).map(|cell| cell.x);
    for edge in [i32::MIN + 1, -7, -1, 0, 1, 65_535, i32::MAX] {
        assert_eq!(cell(edge.into()), Some(edge));
        assert_eq!(cell(f64::from(edge).next_down()), Some(edge - 1));
    }
    assert_eq!(cell(-0.0), Some(0));
    for nowhere in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 2_147_483_648.0, -1e300] {
        assert_eq!(cell(nowhere), None);
    }
}

#[test]
fn bad_frames_are_refused_by_name() {
    let refuse = |frame: moonnavkit::Result<Frame>, name: &str| {
        let error = frame.unwrap_err();
        assert!(error.kind() == ErrorKind::Argument && error.to_string().contains(name), "{error}");
    };
    for bad in [0.0, -0.05, f64::NAN, f64::INFINITY] {
        refuse(Frame::new([0.0; 2], bad), "cell_size");
        refuse(Frame::default().with_rotation(bad, 0.5), "cosine");
    }
    refuse(Frame::new([0.0, f64::NAN], 1.0), "origin");
}
