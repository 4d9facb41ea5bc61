//! Draws the picture in docs/agents.md: the same agents steered by each of the three movements.
//!
//! `cargo run --example movements > docs/movements.svg`

use moonnavkit::{
    BLOCKED, Field, FieldOptions, Goal, Grid, Heading, Movement, Point, Rect, Result,
};

const SIDE: i32 = 48;
/// Picture units to a cell.
const SCALE: i32 = 10;
/// Cells of walking from one stripe of equal cost to the next.
const STRIPE: u32 = 4;
const EXIT: Point = Point::new(41, 8);

fn make_map() -> Result<Grid> {
    let mut grid = Grid::new(SIDE, SIDE)?;
    for (x, y, width, height) in [(18, 0, 2, 11), (18, 13, 2, 8), (30, 24, 9, 4)] {
        grid.fill(Rect::new(x, y, width, height), BLOCKED)?;
    }
    grid.fill(Rect::new(10, 29, 9, 8), 3)?;
    Ok(grid)
}

/// Prints the cells that `is_filled` picks, a row's run at a time.
fn fill(colour: &str, is_filled: impl Fn(Point) -> bool) {
    print!(r#"<path fill="{colour}" transform="scale({SCALE})" shape-rendering="crispEdges" d=""#);
    for y in 0..SIDE {
        let row: Vec<Point> = (0..SIDE).map(|x| Point::new(x, y)).collect();
        for run in row.split(|&cell| !is_filled(cell)).filter(|run| !run.is_empty()) {
            print!("M{} {y}h{length}v1h-{length}z", run[0].x, length = run.len());
        }
    }
    println!(r#""/>"#);
}

fn track(grid: &Grid, field: &Field, start: Point) -> Result<()> {
    let mut position = grid.frame().cell_to_world(start).map(|centre| centre as f32);
    let in_picture = |position: [f32; 2]| position.map(|cells| cells * SCALE as f32);
    let [x, y] = in_picture(position);
    print!(r#"<circle cx="{x}" cy="{y}" r="3"/><path fill="none" d="M{x} {y}"#);
    for tick in 1.. {
        let mut heading = Heading::NotFound;
        field.steer(grid.frame(), [position], |&at| at, |_, found| heading = found)?;
        let Heading::Along([dx, dy]) = heading else { break };
        position = [position[0] + dx / 4.0, position[1] + dy / 4.0];
        if tick % 4 == 0 {
            let [x, y] = in_picture(position);
            print!(" {x:.1} {y:.1}");
        }
    }
    println!(r#""/>"#);
    Ok(())
}

fn panel(grid: &Grid, title: &str, movement: Movement) -> Result<()> {
    let field =
        Field::build(grid, &[Goal::from(EXIT)], FieldOptions::default().movement(movement))?;
    let stripe = STRIPE * field.info().unit;
    fill("#f7f7f4", |_| true);
    fill("#e2e5e6", |cell| matches!(field.cost(cell), Ok(Some(cost)) if cost / stripe % 2 == 1));
    fill("#a9c99a", |cell| grid.weight(cell) > Some(1));
    fill("#30343a", |cell| grid.weight(cell) == Some(BLOCKED));
    println!(r##"<g fill="#1565c0" stroke="#1565c0" stroke-width="1.6" stroke-linejoin="round">"##);
    let left = (3..SIDE).step_by(8).map(|y| Point::new(2, y));
    for start in left.chain((9..SIDE).step_by(9).map(|x| Point::new(x, SIDE - 3))) {
        track(grid, &field, start)?;
    }
    let [x, y] = grid.frame().cell_to_world(EXIT).map(|centre| centre * f64::from(SCALE));
    println!(r##"</g><circle cx="{x}" cy="{y}" r="11" fill="#d32f2f"/>"##);
    println!(r#"<text x="{}" y="-12" text-anchor="middle">{title}</text>"#, SIDE * SCALE / 2);
    Ok(())
}

fn main() -> Result<()> {
    let (grid, pitch) = (make_map()?, (SIDE + 2) * SCALE);
    let (width, height) = (3 * pitch, pitch + 30);
    print!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" "#);
    println!(r#"font-family="sans-serif" font-size="24">"#);
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    let movements = [
        ("4-way", Movement::FourWay),
        ("8-way", Movement::EightWay),
        ("Any-angle", Movement::AnyAngle),
    ];
    for (column, (title, movement)) in (0..).zip(movements) {
        println!(r#"<g transform="translate({} 40)">"#, column * pitch + SCALE);
        panel(&grid, title, movement)?;
        println!("</g>");
    }
    println!("</svg>");
    Ok(())
}
