//! Every number that shapes how agents behave. No promise of a step rests on them.
//!
//! They trade against each other. `benches/crowd/fit.rs` fits those that have a range, and judges
//! the result on seeds that it has not seen. A beat is the time in which an agent could walk `beat`
//! cells, so neither its speed nor the tick length changes how it behaves.

macro_rules! table {
    ($($(#[$doc:meta])* $name:ident = $value:literal $(in $least:literal ..= $most:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Tuning {
            pub const DEFAULT: Self = Self { $($name: $value,)* };
        }

        #[cfg(feature = "fit")]
        impl super::CrowdOptions {
            /// For the fitter alone: the name, value and range of each number that it may change.
            #[doc(hidden)]
            pub const TUNABLE: &[(&str, f32, [f32; 2])] =
                &[$($((stringify!($name), $value, [$least, $most]),)?)*];

            /// For the fitter alone.
            #[doc(hidden)]
            pub fn tuned(mut self, name: &str, value: f32) -> Self {
                $(if name == stringify!($name) {
                    self.tuning.$name = value;
                })*
                self
            }
        }
    };
}

table! {
    // Words that the stages share.

    /// In cells, the walk between two plans.
    beat = 0.4;
    /// In sums of radii, how far apart neighbours may be.
    neighbourhood = 1.5;
    /// In sums of radii, how far apart two may be that touch.
    touch = 1.3;
    /// The share of its radius that a body needs on each side, to get through a gap.
    slim = 0.9;
    /// The cosine above which two headings go the same way, or one goes at a body.
    same_way = 0.5;
    /// The cosine above which a heading presses on a body.
    pressing = 0.25;
    /// An agent is held up while it makes less than this share of its preferred speed.
    held_up_speed = 0.22;
    /// In beats, how long it is held up before it acts.
    insistence = 0.7 in 0.4..=2.0;
    /// In beats, how long it tries a way that leads nowhere.
    patience = 10.0 in 8.0..=24.0;
    /// The same in a crowd.
    queueing = 100.0;

    // Looking ahead.

    /// In radii, how far it looks.
    horizon = 11.0 in 7.0..=12.0;
    /// With this many moving neighbours it seldom looks ahead, and with twice as many never.
    crowded = 2.0;
    /// The share of its beats on which it looks ahead all the same.
    glance = 0.125;
    /// In radii, the longer way that it takes to keep to its last detour.
    commitment = 0.5 in 0.1..=1.2;
    /// In horizons, the longer way that it takes to pass behind one that crosses.
    passing_behind = 0.3 in 0.1..=0.8;
    /// What each cell of a way is worth for its own sake, to one that is held up.
    roaming = 0.4 in 0.2..=0.6;
    /// The share of the way left that counts as gained, when a wall ends a way early.
    onward = 0.5 in 0.2..=0.8;

    // Arriving.

    /// The share of the ground that a group covers once it is full.
    packing = 0.5;
    /// The share of that which is enough for one to stay while it is pushed.
    staying = 0.75 in 0.6..=0.85;
    /// In radii, how much cheaper ground must be to be worth going on for.
    margin = 1.5;
    /// For how many times its distance from the goal it searches for a place.
    searching = 5.0;
    /// The most bodies that pass on the pressure to make room.
    pressure = 32.0;

    // Avoiding.

    /// The share of a gap that it may close in walking one radius.
    headway = 0.6 in 0.3..=1.0;
    /// In radii, the walk over which it takes up half of a change in its preferred velocity.
    inertia = 0.5 in 0.2..=0.8;
    /// The most of its last move that it keeps. With more, eagerness would restore all that braking
    /// takes off, and a wide body could never turn back.
    most_inertia = 0.75;
    /// How much faster than what is left of its velocity it may step round a neighbour.
    eagerness = 1.65 in 1.3..=1.75;
    /// The share of a stride by which an intended move may fail to clear a neighbour.
    optimism = 0.09 in 0.0..=0.25;
    /// The share of its stride with which it leans on one that must yield and is on another field.
    push_stranger = 0.48 in 0.4..=1.0;
    /// The same for one that has arrived on its own field.
    push_arrived = 0.42 in 0.15..=0.6;
    /// A follower gives up this share of its speed for each radius that a leader is into it.
    backing_off = 1.05 in 0.6..=1.8;
    /// It does not yield to a stranger of less than this share of its mass.
    negligible_mass = 0.4;
    /// Two whose headings have a lower cosine than this are head on, and neither follows.
    head_on = -0.83 in -0.97..=-0.7;
    /// How hard it turns along the rim of an arrived group.
    rim_turn = 4.0 in 2.0..=6.0;
    /// How hard it turns away from oncoming bodies, which is to the right if they are dead ahead.
    swerve = 1.6 in 0.8..=2.5;
    /// In beats, for how long after meeting those it takes no sidestep, which would fill their lane.
    lane_keeping = 100.0 in 20.0..=250.0;
    /// In beats, how long it is wedged against a wall before it wriggles.
    wedged_wait = 33.0 in 20.0..=60.0;
    /// In radii, the overlap at which it is wedged.
    wedged_depth = 0.26 in 0.2..=0.34;
    /// In cells, how near its centre comes of its own accord to a much heavier cell.
    heavy_margin = 0.25;

    // Contact.

    /// Bodies push each other to this share of the sum of their radii.
    elbow_room = 1.06 in 1.04..=1.1;
    /// The share of an overlap that one tick undoes.
    stiffness = 0.77 in 0.6..=0.9;
    /// The share of that which falls to a follower.
    follower_share = 0.58 in 0.5..=0.7;
    /// The share of it that falls to an idle body that meets a moving one.
    idle_share = 0.88 in 0.7..=0.98;
    /// What it loses of a move that would turn it back. Above 1, it stops before it reverses.
    damping = 1.05;
    /// An idle body does not move by less than this share of its stride.
    rest = 0.01;

    // Walls and holders.

    /// The share of its radius that a body keeps from walls. The rest lets it into a gap of its own width.
    firmness = 0.98;
    /// The share of that to which a wide body narrows between two walls. A clearance is measured to
    /// the centres of walls, so it may lead between two corners that are this much nearer.
    squeeze = 0.75;
    /// In cells of the lightest ground, the longest way that is taken round one cell of a holder.
    detour = 1024.0;
}
