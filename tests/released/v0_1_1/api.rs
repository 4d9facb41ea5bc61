//! Crowds, passages, views, covers, near orders, polylines and notes, with their results.

use moonnavkit::{
    Agent, AgentState, BLOCKED, Clearance, ClearanceOptions, Corners, Crowd, CrowdOptions,
    DIRECTION_LINK, Direction, Dispatcher, DispatcherOptions, Field, FieldOptions, Frame, Goal,
    Grid, HexLayout, Link, LoadOptions, Map, MapFormat, MapNoteKind, MaskOptions, Movement, Order,
    Point, Probe, Rect, Result,
};

const ORIGIN: Point = Point::new(0, 0);

fn field_to(grid: &Grid, x: i32, y: i32) -> Result<Field> {
    Field::build(grid, &[Point::new(x, y).into()], FieldOptions::default())
}

fn top_row(grid: &Grid) -> Vec<u16> {
    (0..grid.width()).flat_map(|x| grid.weight(Point::new(x, 0))).collect()
}

#[test]
fn crowds() -> Result<()> {
    let grid = Grid::new(16, 8)?;
    let mut crowd = Crowd::new(CrowdOptions::default().overlap(0.2).congestion(1.0))?;
    let mut agents = [1.5, 3.5, 5.5, 7.5].map(|y| Agent::new([1.5, y], 0.4, 3.0));
    agents[0].follow(0);
    (agents[1].order, agents[1].drive, agents[1].mass) = (Order::DRIVE, [1.0, 0.0], 2.0);
    (agents[2].order, agents[3].order) = (Order::HOLD, Order::ABSENT);
    crowd.step(&grid, &[&field_to(&grid, 9, 1)?], &mut agents, 5.0)?;
    let Agent { order, state, field, .. } = agents[0];
    assert_eq!((order, state, field), (Order::FOLLOW, AgentState::ARRIVED, 0));
    assert_eq!((agents[0].held_up_seconds(), agents[0].is_outside_field()), (0.0, false));
    assert!(agents[1].state == AgentState::MOVING && agents[1].velocity[0] > 0.9);
    assert_eq!((agents[2].position, agents[2].radius, agents[2].speed), ([1.5, 5.5], 0.4, 3.0));
    assert_eq!(agents[3].memory, [0; 4]);
    let others = [AgentState::NO_ROUTE, AgentState::PENDING, AgentState::AT_LINK];
    assert_eq!(others.map(|state| state.0), [2, 3, 4]);

    let mut busy = grid.try_clone()?;
    crowd.write_congestion(&grid, &agents, &mut busy)?;
    assert_eq!(busy.weight(Point::new(15, 7)), Some(4));

    let mut dispatcher = Dispatcher::new(DispatcherOptions::default())?;
    dispatcher.send(&grid, &[Rect::new(14, 6, 1, 1)], 2.0, &mut agents[..1])?;
    dispatcher.step(&mut crowd, &grid, &mut agents[..1], 5.0)?;
    assert_eq!((agents[0].state, dispatcher.field_count()), (AgentState::ARRIVED, 1));
    assert_eq!(dispatcher.field(agents[0].field).unwrap().cost(Point::new(14, 6))?, Some(0));
    Ok(())
}

#[test]
fn barriers_and_links() -> Result<()> {
    let (mut grid, lift) = (Grid::new(8, 4)?, Point::new(1, 0));
    grid.enclose(Rect::new(0, 0, 4, 4))?;
    grid.set_links(&[Link::new(lift, Point::new(5, 0), 12)])?;
    grid.set_thin_wall(Point::new(5, 0), Direction::PlusX, true)?;
    grid.make_one_way(Rect::new(0, 3, 3, 1), Direction::PlusX)?;
    grid.set_barriers(Point::new(7, 3), Direction::MinusY.bit())?;
    grid.write_barriers(Rect::new(6, 3, 1, 1), &[Direction::MinusX.bit()], 0)?;
    assert_eq!((grid.barriers(Point::new(7, 3)), grid.links().count()), (Some(8), 1));
    assert!(grid.line_of_sight(ORIGIN, Point::new(4, 0), Corners::BothOpen));
    assert!(!grid.line_of_travel(ORIGIN, Point::new(4, 0), Corners::BothOpen));
    assert!(grid.json().to_string().contains(r#""links":"#));

    let field = field_to(&grid, 6, 0)?;
    assert_eq!(field.cost(ORIGIN)?, Some(16));
    assert!(field.optimal_moves(&grid, ORIGIN)?.contains(Direction::PlusX));
    assert!(field.optimal_moves(&grid, lift)?.has_link());
    let mut directions = [0; 2];
    field.read_directions(Rect::new(0, 0, 2, 1), &mut directions, 0)?;
    assert_eq!(directions, [0, DIRECTION_LINK]);

    let mut waypoints = field.waypoints(&grid, ORIGIN)?;
    assert!(waypoints.by_ref().last() == Some(lift) && waypoints.ends_at_link());
    let mut polyline = field.polyline(&grid, [0.25, 0.5], 0.0)?;
    assert!(polyline.by_ref().eq([[0.25, 0.5], [1.5, 0.5]]) && polyline.ends_at_link());
    let mut is_at_link = false;
    field.steer(Frame::default(), [()], |_| [1.5, 0.5], |_, it| is_at_link = it.is_at_link())?;
    assert!(is_at_link);
    Ok(())
}

#[test]
fn hexes_and_ranges() -> Result<()> {
    let hexes = FieldOptions::default().movement(Movement::Hex).hex_layout(HexLayout::OddRows);
    let (grid, unit) = (Grid::new(9, 9)?, Point::new(4, 4));
    let range = Field::build(&grid, &[unit.into()], hexes.outward(true).cost_limit(3))?;
    assert_eq!(range.info().reachable_cells, 19);
    let (frame, layout) = (Frame::default(), HexLayout::Axial);
    assert_eq!(frame.world_to_hex(layout, frame.hex_to_world(layout, unit)), Some(unit));
    Ok(())
}

#[test]
fn covers_and_near_orders() -> Result<()> {
    let (mut grid, mut field) = (Grid::new(64, 1)?, Field::new(FieldOptions::default())?);
    field.begin(&grid, &[ORIGIN.into()])?;
    while !field.step_cover(&grid, &[Point::new(5, 0)], 0, 100)? {}
    field.cover(&grid, &[Point::new(3, 0)], 1)?;
    let mut costs = [0; 2];
    field.read_costs_16(Rect::new(4, 0, 2, 1), &mut costs, 0)?;
    assert_eq!(costs, [4, u16::MAX]);
    assert_eq!(field.way_in(&grid, Point::new(7, 0), 8)?.last(), Some(Point::new(4, 0)));
    field.extend(&grid, &[Point::new(9, 0)], 0)?;
    let mut costs = [0];
    field.cost_batch(&[Point::new(9, 0)], &mut costs)?;
    assert_eq!(costs, [9]);

    grid.set_weight(Point::new(9, 0), BLOCKED)?;
    let goals: Vec<Goal> = grid.goals_near(Rect::new(9, 0, 1, 1), 2.0)?.collect();
    let near = Field::build(&grid, &goals, FieldOptions::default())?;
    assert_eq!(near.path(ORIGIN)?.last(), Some(Point::new(8, 0)));
    Ok(())
}

#[test]
fn bodies() -> Result<()> {
    let map = Grid::new(9, 3)?;
    let body = ClearanceOptions::default().radius(1.0).keep_out_weight(65_535);
    let clearance = Clearance::new(&map, body)?;
    let (field, site) = (field_to(clearance.grid(), 8, 1)?, Rect::new(4, 1, 1, 1));
    assert!(Probe::new().would_cut_off_body(&field, &clearance, &map, site, &[ORIGIN])?);
    Ok(())
}

#[test]
fn views_windows_and_masks() -> Result<()> {
    let (base, mut view) = (Grid::from_weights(3, 1, &[0, 1, 2])?, Grid::new(3, 1)?);
    view.follow(&base, &[1, BLOCKED], Some(&Grid::from_weights(3, 1, &[1, 1, 5])?))?;
    assert_eq!(top_row(&view), [1, BLOCKED, 6]);

    let (window, options) = (Frame::new([1.0, 0.0], 1.0)?, LoadOptions::default());
    view.write_occupancy_window(window, [2, 1], &[0, 9], 0, options)?;
    view.write_costmap_window(window, [1, 1], &[4], 0, options)?;
    assert_eq!(top_row(&view), [1, 5, 10]);
    view.add_mask(&Grid::from_weights(3, 1, &[BLOCKED, 1, 1])?, MaskOptions::keep_out())?;
    view.add_mask(&Grid::from_weights(3, 1, &[1, 51, 1])?, MaskOptions::speed(0.0, 1.0, 100.0, 1))?;
    assert_eq!(top_row(&view), [BLOCKED, 6, 10]);
    Ok(())
}

#[test]
fn rasters_and_notes() -> Result<()> {
    let options = LoadOptions::default().format(MapFormat::EsriAscii).weight_scale(2.0);
    let raster = b"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1.5 2\n";
    assert_eq!(top_row(&Map::from_memory(raster, options)?.grid), [3, 4]);
    let titled = Map::from_memory(b"The yard\n.#\n..\n", LoadOptions::default())?;
    assert_eq!(titled.notes[0].kind(), MapNoteKind::Skipped);
    use MapNoteKind::{LikelyLabels, LikelyMask, LikelyRosImage, UnknownAsFree, UnusedOption};
    let others = [LikelyMask, LikelyLabels, LikelyRosImage, UnknownAsFree, UnusedOption];
    assert!(!others.contains(&titled.notes[0].kind()));
    Ok(())
}
