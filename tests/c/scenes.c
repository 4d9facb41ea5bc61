/* Prints the back end in use, then the lines of scenes.txt: a hash of each kind of result over a
 * fixed set of scenes. It needs only `putchar` from its host, so that it also runs as WebAssembly,
 * and it makes its floats by exact arithmetic. */
#include <moonnavkit.h>

int putchar(int character);

#define OK(call) mix((uint64_t)(int64_t)expect_no_error((call), __LINE__))

enum { WIDTH = 101, HEIGHT = 75, AGENTS = 700, FLEE_SIDE = 260 };
enum { OPEN, RUBBLE, NOISE, HEAVY, CORRIDORS, TERRAINS };

static uint64_t hash, state;
static int has_failed;
static mnk_field_options options;
static mnk_grid *grid;
static mnk_field *field;
static mnk_goal goals[FLEE_SIDE * FLEE_SIDE];

static void print(const char *text) {
    while (*text) {
        putchar(*text++);
    }
}

static void print_hex(uint64_t number) {
    for (int shift = 60; shift >= 0; shift -= 4) {
        putchar("0123456789abcdef"[number >> shift & 15]);
    }
    putchar('\n');
}

static void mix(uint64_t number) {
    hash = (hash ^ number) * 0x9E3779B97F4A7C15u;
    hash ^= hash >> 29;
}

/* Every platform that this runs on is little-endian. */
static void mix_bytes(const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) {
        mix(((const unsigned char *)bytes)[at]);
    }
}

static mnk_status expect_no_error(mnk_status status, int line) {
    if (status < 0 && !has_failed++) {
        print(mnk_last_error());
        print(", at line 0x");
        print_hex((uint64_t)line);
    }
    return status;
}

/* Callers take one number a statement, as C leaves the order of arguments open. */
static int32_t below(int32_t limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)((state >> 33) % (uint64_t)limit);
}

static mnk_point any_cell(void) {
    const int32_t x = below(WIDTH);
    return (mnk_point){x, below(HEIGHT)};
}

static void mix_field(void) {
    uint64_t sum = 0;
    OK(mnk_field_checksum(field, &sum));
    mix(sum);
}

static void conclude(const char *name, const char *movement) {
    print(name);
    print(movement);
    print_hex(hash);
    hash = 0;
}

static int32_t weight_in(int terrain, int x, int y) {
    switch (terrain) {
    case OPEN:
        return x % 40 != 30 || y % 30 > 20;
    case RUBBLE:
        return below(100) >= 22;
    case NOISE:
        return below(10);
    case HEAVY:
        return below(20) ? 1 + below(30000) : MNK_BLOCKED;
    default:
        return x % 2 + y % 2 == 0 || (x % 2 + y % 2 == 1 && below(100) < 70);
    }
}

static void set_up(int terrain) {
    static uint16_t weights[HEIGHT][WIDTH];
    state = (uint64_t)terrain;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            weights[y][x] = (uint16_t)weight_in(terrain, x, y);
        }
    }
    for (int i = 0; i < 40; i++) {
        const mnk_point cell = any_cell();
        goals[i] = (mnk_goal){cell.x & ~1, cell.y & ~1, (uint32_t)(i % 3 ? 0 : below(900))};
    }
    weights[goals[0].y][goals[0].x] = 1;
    OK(mnk_grid_new(WIDTH, HEIGHT, &grid));
    OK(mnk_grid_write_weights(grid, NULL, weights[0], 0));
    OK(mnk_field_build(grid, goals, 3, &options, &field));
}

static void one_goal(void) {
    mnk_field_options limited = options;
    OK(mnk_field_rebuild(field, grid, goals, 1));
    mix_field();
    limited.cost_limit = options.movement == MNK_MOVE_4 ? 60 : 9000;
    OK(mnk_field_set_options(field, &limited));
    OK(mnk_field_repair(field, grid));
    mix_field();
}

static void many_goals(void) {
    OK(mnk_field_rebuild(field, grid, goals, 40));
    mix_field();
}

static void edit(void) {
    const mnk_point cell = any_cell();
    const mnk_rect area = {cell.x * 9 / 10, cell.y * 9 / 10, 1 + cell.y % 9, 1 + cell.x % 7};
    OK(mnk_grid_fill(grid, &area, (uint32_t)below(3)));
}

static void repairs(void) {
    for (int round = 0; round < 8; round++) {
        edit();
        OK(mnk_field_set_goals(field, goals + round / 3, (size_t)(3 + round / 2)));
        OK(mnk_field_repair(field, grid));
        mix_field();
    }
}

/* The number of steps that a build and a repair take. Unlike the rest, a release may change it. */
static void slices(void) {
    OK(mnk_field_begin(field, grid, goals, 5));
    for (int round = 0; round < 3; round++) {
        while (expect_no_error(mnk_field_step(field, grid, 500), __LINE__) == MNK_PENDING) {
            mix(1);
        }
        mix_field();
        edit();
    }
}

static void routes(void) {
    static mnk_point route[WIDTH * HEIGHT];
    size_t length = 0;
    for (int agent = 0; agent < 40; agent++) {
        mnk_point cell = any_cell();
        OK(mnk_field_path(field, cell.x, cell.y, route, WIDTH * HEIGHT, &length));
        OK(mnk_field_next_batch(field, route, length, route, NULL));
        mix_bytes(route, length * sizeof *route);
        OK(mnk_field_waypoints(field, grid, cell.x, cell.y, route, WIDTH * HEIGHT, &length));
        mix_bytes(route, length * sizeof *route);
        OK(mnk_field_nearest(field, cell.x, cell.y - 5, 9, &cell));
        mix_bytes(&cell, sizeof cell);
    }
}

static void headings(void) {
    static const mnk_frame frame = {sizeof frame, 0, 1000.3, -7.1, 0.35, 0.6, -0.8};
    static float floats[2][AGENTS];
    static int32_t fixed[2][AGENTS];
    static mnk_status each[AGENTS];
    for (int agent = 0; agent < AGENTS; agent++) {
        fixed[0][agent] = below((WIDTH + 2) << 16) - 65536;
        fixed[1][agent] = below((HEIGHT + 2) << 16) - 65536;
        floats[0][agent] = (float)(1000 * 1024 + below(42 * 1024)) / 1024;
        floats[1][agent] = (float)(below(44 * 1024) - 35 * 1024) / 1024;
    }
    OK(mnk_field_steer(field, &frame, AGENTS, floats[0], floats[1], 0, floats[0], floats[1], 0,
                       each));
    OK(mnk_field_steer_fixed(field, AGENTS, fixed[0], fixed[1], 0, fixed[0], fixed[1], 0, NULL));
    mix_bytes(floats, sizeof floats);
    mix_bytes(fixed, sizeof fixed);
    mix_bytes(each, sizeof each);
}

static void clearance(void) {
    static const mnk_frame frame = {.struct_size = sizeof frame, .cell_size = 0.05};
    static const mnk_clearance_options body = {sizeof body, 1, 0.03, 0.55, 3.7, 0, 0, 0, 0};
    static const mnk_clearance_options tank = {sizeof tank, 2, 0.06, 0, 0, 0, 0, 0, 0};
    static uint16_t weights[HEIGHT * WIDTH];
    OK(mnk_grid_set_frame(grid, &frame));
    for (int is_tank = 0; is_tank < 2; is_tank++) {
        mnk_clearance *derived = NULL;
        const mnk_grid *lent = NULL;
        OK(mnk_clearance_new(grid, is_tank ? &tank : &body, &derived));
        edit();
        OK(mnk_clearance_update(derived, grid));
        OK(mnk_clearance_grid(derived, &lent));
        OK(mnk_grid_read_weights(lent, NULL, weights, 0));
        mix_bytes(weights, sizeof weights);
        OK(mnk_field_repair(field, lent));
        mix_field();
        mnk_clearance_free(derived);
    }
}

static void covers(void) {
    static uint32_t costs[40];
    static uint16_t short_costs[HEIGHT * WIDTH];
    mnk_field_options limited = options;
    mnk_point starts[40];
    mnk_field_free(field);
    OK(mnk_field_new(&options, &field));
    OK(mnk_field_begin(field, grid, goals, 2));
    for (int round = 0; round < 4; round++) {
        mnk_field_info info = {.struct_size = sizeof info};
        for (int i = 0; i < 40; i++) {
            starts[i] = any_cell();
        }
        OK((round == 2 ? mnk_field_extend : mnk_field_cover)(field, grid, starts, 2, 3));
        OK(mnk_field_get_info(field, &info));
        mix(info.cost_limit);
        mix_field();
        OK(mnk_field_cost_batch(field, starts, 40, costs));
        mix_bytes(costs, sizeof costs);
        edit();
    }
    limited.cost_limit = MNK_UNREACHABLE_16;
    OK(mnk_field_set_options(field, &limited));
    OK(mnk_field_repair(field, grid));
    OK(mnk_field_read_costs_16(field, NULL, short_costs, 0));
    mix_bytes(short_costs, sizeof short_costs);
}

static void slices_of_cover(void) {
    const mnk_point start = any_cell();
    OK(mnk_field_begin(field, grid, goals, 2));
    while (expect_no_error(mnk_field_step_cover(field, grid, &start, 1, 9, 500), __LINE__) ==
           MNK_PENDING) {
        mix(1);
    }
    mix_field();
}

static void ways_in(void) {
    mnk_point way[65];
    size_t length = 0;
    OK(mnk_field_cover(field, grid, &(mnk_point){goals[0].x, goals[0].y}, 1,
                       options.movement == MNK_MOVE_4 ? 30 : 4000));
    for (int agent = 0; agent < 40; agent++) {
        const mnk_point cell = any_cell();
        edit();
        OK(mnk_field_way_in(field, grid, cell.x, cell.y, 64, way, 65, &length));
        mix_bytes(way, length * sizeof *way);
    }
}

/* Of every size and order, packed round the first goal, and some in walls or in each other. */
static mnk_agent any_agent(const mnk_frame *frame) {
    const int32_t column = goals[0].x - 8 + below(17), row = goals[0].y - 8 + below(17);
    mnk_agent agent = {0};
    double x = 0, y = 0;
    OK(mnk_frame_cell_to_world(frame, column, row, &x, &y));
    agent.x = (float)(x + below(9) / 64.0);
    agent.y = (float)y;
    agent.radius = (float)(below(40) ? 4 + below(7) : 40) / 64;
    agent.speed = (float)below(16) / 8;
    agent.mass = (float)below(4);
    agent.order = (uint32_t)(below(4) ? MNK_ORDER_FOLLOW : below(4));
    agent.field = (uint32_t)below(2);
    agent.drive_x = (float)(below(3) - 1);
    return agent;
}

static void crowds(void) {
    enum { BODIES = 150 };
    static const mnk_frame frame = {sizeof frame, 0, 100.3, -7.1, 0.35, 0.6, -0.8};
    static mnk_agent agents[BODIES];
    static uint16_t weights[HEIGHT * WIDTH];
    const mnk_crowd_options style = {sizeof style, options.backend, options.corners ? 0.6 : 0, 0};
    mnk_crowd *crowd = NULL;
    mnk_field *away = NULL;
    mnk_grid *busy = NULL;
    OK(mnk_grid_set_frame(grid, &frame));
    OK(mnk_grid_copy(grid, &busy));
    OK(mnk_field_build(grid, goals + 3, 4, &options, &away));
    OK(mnk_crowd_new(&style, &crowd));
    for (int i = 0; i < BODIES; i++) {
        agents[i] = any_agent(&frame);
    }
    for (int tick = 1; tick <= 30; tick++) {
        const mnk_field *const fields[] = {field, away};
        OK(mnk_crowd_step(crowd, grid, fields, 2, agents, BODIES, 0, tick % 10 ? 0.03125f : 0.25f));
        if (tick % 12 == 0) {
            OK(mnk_crowd_write_congestion(crowd, grid, agents, BODIES, 0, busy));
            OK(mnk_field_repair(field, busy));
            edit();
        }
    }
    mix_bytes(agents, sizeof agents);
    OK(mnk_grid_read_weights(busy, NULL, weights, 0));
    mix_bytes(weights, sizeof weights);
    mnk_crowd_free(crowd);
    mnk_field_free(away);
    mnk_grid_free(busy);
}

static void send_squads(void) {
    enum { BODIES = 60, SQUAD = 20 };
    static const mnk_frame frame = {sizeof frame, 0, 100.3, -7.1, 0.35, 0.6, -0.8};
    static mnk_agent agents[BODIES];
    const mnk_dispatcher_options style = {sizeof style, options.backend};
    mnk_dispatcher *dispatcher = NULL;
    mnk_crowd *crowd = NULL;
    OK(mnk_grid_set_frame(grid, &frame));
    OK(mnk_dispatcher_new(&style, &dispatcher));
    OK(mnk_crowd_new(NULL, &crowd));
    for (int i = 0; i < BODIES; i++) {
        agents[i] = any_agent(&frame);
        agents[i].order = MNK_ORDER_DRIVE;
    }
    for (int round = 0; round < 4; round++) {
        const mnk_point click = any_cell();
        OK(mnk_dispatcher_send(dispatcher, grid, &(mnk_rect){click.x, click.y, 2, 1}, 1, 1.5,
                               agents + round % 3 * SQUAD, SQUAD, 0));
        for (int tick = 0; tick < 3; tick++) {
            OK(mnk_dispatcher_step(dispatcher, crowd, grid, agents, BODIES, 0, 0.0625f));
        }
        edit();
    }
    mix_bytes(agents, sizeof agents);
    mnk_crowd_free(crowd);
    mnk_dispatcher_free(dispatcher);
}

static void dispatches(void) {
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        set_up(terrain);
        send_squads();
        mnk_field_free(field);
        mnk_grid_free(grid);
    }
    conclude("dispatches", ": ");
}

static void add_passages(int count) {
    for (int i = 0; i < count; i++) {
        const mnk_point cell = any_cell(), far = any_cell();
        const mnk_rect area = {cell.x * 9 / 10, cell.y * 9 / 10, 1 + far.x % 9, 1 + far.y % 7};
        const mnk_link link = {
            cell, {(cell.x + 1 + far.x % 99) % WIDTH, far.y}, (uint32_t)below(40)};
        const uint32_t direction = (uint32_t)below(4);
        OK(mnk_grid_set_links(grid, &link, 1));
        OK(mnk_grid_set_thin_wall(grid, cell.x, cell.y, direction, 1));
        OK(mnk_grid_set_barriers(grid, far.x, far.y, (uint32_t)below(256)));
        OK(i % 5 ? mnk_grid_make_one_way(grid, &area, direction) : mnk_grid_enclose(grid, &area));
    }
}

static void repairs_among_passages(void) {
    for (int round = 0; round < 3; round++) {
        add_passages(round ? 1 : 30);
        OK(mnk_field_repair(field, grid));
        mix_field();
    }
    for (int agent = 0; agent < 40; agent++) {
        mnk_point cell = any_cell();
        uint32_t moves = 0;
        OK(mnk_field_optimal_moves(field, grid, cell.x, cell.y, &moves));
        OK(mnk_field_next(field, cell.x, cell.y, &cell));
        mix(moves);
        mix_bytes(&cell, sizeof cell);
    }
}

static void passages(void) {
    static char text[1 << 17];
    mnk_field_options outward = options;
    size_t length = 0;
    repairs_among_passages();
    headings();
    OK(mnk_grid_json(grid, text, sizeof text, &length));
    mix_bytes(text, length);
    outward.outward = options.movement != MNK_MOVE_ANY_ANGLE;
    OK(mnk_field_set_options(field, &outward));
    repairs_among_passages();
}

static void crowds_among_passages(void) {
    add_passages(100);
    OK(mnk_field_repair(field, grid));
    crowds();
}

/* A* on tiles, first on plain ground and then among passages. Hexes stand in for any-angle. */
static void searches(void) {
    static char text[1 << 16];
    const mnk_search_options by_tiles = {
        .struct_size = sizeof by_tiles,
        .movement = options.movement == MNK_MOVE_ANY_ANGLE ? MNK_MOVE_HEX : options.movement,
        .corners = options.corners};
    mnk_search *search = NULL;
    OK(mnk_search_new(&search));
    for (int round = 0; round < 12; round++) {
        const mnk_point start = any_cell(), goal = any_cell();
        size_t length = 0;
        add_passages(round < 6 ? 0 : 5);
        OK(mnk_search_run(search, grid, start.x, start.y, goal.x, goal.y, &by_tiles));
        OK(mnk_search_json(search, text, sizeof text, &length));
        mix_bytes(text, length);
    }
    mnk_search_free(search);
}

static void fleets(void) {
    static mnk_robot robots[AGENTS];
    for (uint32_t kind = 0; kind < 2 * TERRAINS; kind++) {
        const mnk_fleet_options manner = {sizeof manner, kind % 2, kind / 2 % 2, 20000};
        mnk_fleet *fleet = NULL;
        set_up((int)(kind % TERRAINS));
        OK(mnk_fleet_new(&manner, &fleet));
        for (int32_t i = 0; i < AGENTS; i++) {
            const mnk_robot robot = {
                {i * 7 % WIDTH, i * 7 / WIDTH}, {i % 9 * 11, i % 5 * 17}, 0, 0, 0, {0}};
            robots[i] = robot;
        }
        for (int step = 0; step < 80; step++) {
            add_passages(step % 30 == 29 ? 10 : 0);
            robots[step].goal = any_cell();
            robots[step * 3].flags = (uint32_t)below(4);
            OK(mnk_fleet_step(fleet, grid, robots, AGENTS, 0));
        }
        mix_bytes(robots, sizeof robots);
        mnk_fleet_free(fleet);
        mnk_field_free(field);
        mnk_grid_free(grid);
    }
    conclude("fleets", ": ");
}

/* The save holds all that a simulation knows, so its hash stands for every unit. */
static void simulations(void) {
    enum { SQUADS = 8, SQUAD = 25 };
    static uint8_t saved[1 << 18];
    static mnk_unit units[SQUADS][SQUAD];
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        const mnk_sim_options manner = {
            sizeof manner, options.backend, terrain % 2 * 5000u, terrain == NOISE, 0, 0};
        mnk_sim *sim = NULL;
        size_t size = 0;
        set_up(terrain);
        OK(mnk_sim_new(grid, &manner, &sim));
        for (uint32_t squad = 0; squad < SQUADS; squad++) {
            const mnk_unit_options body = {
                sizeof body,         squad % 3, squad == 1 ? 0.75f : 0.3125f,
                2.0f + (float)squad, 0,         squad == 7};
            const int32_t left = below(WIDTH - 6), top = below(HEIGHT - 6);
            for (int i = 0; i < SQUAD; i++) {
                const mnk_position at = {left + i % 5 + 0.5, top + i / 5 + 0.25};
                OK(mnk_sim_add(sim, &body, &at, 1, &units[squad][i]));
            }
        }
        for (int step = 0; step < 240; step++) {
            if (step % 8 == 0) {
                const int squad = below(SQUADS);
                const mnk_point to = any_cell();
                mnk_command command = {sizeof command,
                                       MNK_COMMAND_MOVE,
                                       {to.x + 0.375, to.y + 0.5},
                                       0,
                                       0,
                                       0,
                                       0,
                                       {0, 0, 0, 0},
                                       2};
                command.kind = below(2) ? MNK_COMMAND_MOVE : (uint32_t)below(5);
                command.range = below(2) * 3;
                command.target = units[(squad + 1) % SQUADS][0];
                command.flags = (uint32_t)below(4);
                OK(mnk_sim_command(sim, &command, units[squad], SQUAD));
            }
            if (step % 50 == 25) {
                const mnk_change change = {
                    sizeof change, MNK_CHANGE_MASS + (uint32_t)step / 50 % 4, {0, 0}, 2};
                const mnk_frame shifted = {sizeof shifted, 0, 2.5, -1.25, 1.0625, 0.96, 0.28};
                OK(mnk_sim_change(sim, &change, units[2], SQUAD));
                OK(step == 125 ? mnk_sim_move_to_grid(sim, grid, &shifted) : MNK_OK);
            }
            add_passages(step % 60 == 59 ? 10 : 0);
            OK(mnk_sim_step(sim, grid, 0.03125f));
            if (step % 40 == 39) {
                OK(mnk_sim_save(sim, saved, sizeof saved, &size));
                mix_bytes(saved, size);
                OK(mnk_sim_load(sim, saved, size));
            }
        }
        mnk_sim_free(sim);
        mnk_field_free(field);
        mnk_grid_free(grid);
    }
    conclude("simulations", ": ");
}

/* Rolling ground with terraces, whose lowest has a roof. */
static float cast_at_hills(double x, double y, float from, float to, void *user) {
    const double wave = x / 9 - (int32_t)(x / 9 + 100) + 100;
    const float ground =
        (float)(6 * wave * (1 - wave) + 0.3125 * (int32_t)(y / 3) * (int32_t)(y / 9));
    const float roof = ground + (from < to ? 3.0f : 3.5f);
    (void)user;
    if (y < 3 && (from < roof) != (to < roof)) {
        return roof;
    }
    return to < ground && ground < from ? ground : __builtin_nanf("");
}

static uint32_t overlaps_a_post(double x, double y, double side, float bottom, float top,
                                void *user) {
    (void)user;
    return (x - 9) * (x - 9) + (y - 9) * (y - 9) < 4 + side && bottom < 5 && top > 1;
}

static void shapes_and_heights(void) {
    static const mnk_frame frame = {sizeof frame, 0, 3.3, -7.1, 0.35, 0.6, 0.8};
    static const mnk_height_options legs = {sizeof legs, 0.625f, 0.25f, 1};
    static const mnk_level hills = {sizeof hills, -9, 40, 2, cast_at_hills, overlaps_a_post, NULL};
    static float heights[HEIGHT * WIDTH];
    static char text[1 << 18];
    mnk_obstacles *obstacles = NULL;
    mnk_grid *view = NULL;
    mnk_point overpass = {0, 0};
    size_t length = 0;
    set_up(OPEN);
    OK(mnk_grid_set_frame(grid, &frame));
    OK(mnk_grid_copy(grid, &view));
    OK(mnk_obstacles_new(&obstacles));
    OK(mnk_grid_bake(grid, NULL, &hills, &legs, heights, HEIGHT * WIDTH, &overpass));
    OK(mnk_grid_apply_heights(grid, heights, HEIGHT * WIDTH, NULL));
    mix_bytes(&overpass, sizeof overpass);
    for (int shape = 0; shape < 60; shape++) {
        const mnk_point middle = any_cell();
        mnk_position points[5];
        float height = 0;
        for (int i = 0; i < 5; i++) {
            OK(mnk_frame_cell_to_world(&frame, middle.x, middle.y, &points[i].x, &points[i].y));
            points[i].x += i * below(100) / 128.0;
            points[i].y += i * below(100) / 128.0;
        }
        const size_t count = 1 + (size_t)shape % 5;
        const uint32_t weight = (uint32_t)shape % 3 * 4;
        OK(shape % 2
               ? mnk_grid_fill_polygon(grid, points, count, shape % 4 * 0.125, weight)
               : mnk_obstacles_set(obstacles, (uint64_t)shape % 14, points, count, 0.75, weight));
        OK(mnk_obstacles_apply(obstacles, grid, view));
        OK(mnk_grid_heights_at(grid, heights, HEIGHT * WIDTH, &points[1], 1, &height));
        mix_bytes(&height, height == height ? sizeof height : 0);
    }
    OK(mnk_grid_json(view, text, sizeof text, &length));
    mix_bytes(text, length);
    mnk_obstacles_free(obstacles);
    mnk_grid_free(view);
    mnk_field_free(field);
    mnk_grid_free(grid);
    conclude("shapes and heights", ": ");
}

static void hexes(void) {
    static const mnk_frame frame = {sizeof frame, 0, 1000.3, -7.1, 0.35, 0.6, -0.8};
    options.movement = MNK_MOVE_HEX;
    for (options.hex_layout = 0; options.hex_layout <= MNK_HEX_AXIAL; options.hex_layout++) {
        for (options.outward = 0; options.outward < 2; options.outward++) {
            mnk_point cell;
            double world[2] = {0};
            set_up((int)(options.hex_layout + options.outward) % TERRAINS);
            mix_field();
            repairs_among_passages();
            cell = any_cell();
            OK(mnk_frame_hex_to_world(&frame, options.hex_layout, cell.x, cell.y, &world[0],
                                      &world[1]));
            OK(mnk_frame_world_to_hex(&frame, options.hex_layout, world[0] + 0.125,
                                      world[1] - 0.125, &cell));
            mix_bytes(world, sizeof world);
            mix_bytes(&cell, sizeof cell);
            mnk_field_free(field);
            mnk_grid_free(grid);
        }
    }
    options.movement = options.hex_layout = options.outward = 0;
    conclude("hexes", ": ");
}

static void orders(void) {
    static const mnk_frame frame = {sizeof frame, 0, 1000.3, -7.1, 0.35, 0.6, -0.8};
    static const mnk_clearance_options body = {sizeof body, 0, 0.2, 1.3, 2.5, 20, 0, 9, 0};
    static mnk_position line[4 * WIDTH * HEIGHT];
    const mnk_point click = any_cell();
    mnk_clearance *derived = NULL;
    mnk_probe *probe = NULL;
    const mnk_grid *lent = NULL;
    size_t length = 0;
    OK(mnk_grid_set_frame(grid, &frame));
    OK(mnk_probe_new(&probe));
    OK(mnk_clearance_new(grid, &body, &derived));
    OK(mnk_clearance_grid(derived, &lent));
    OK(mnk_grid_goals_near(lent, &(mnk_rect){click.x, click.y, 2, 3}, 4.1, goals, 2000, &length));
    OK(mnk_field_rebuild(field, lent, goals, length));
    mix_field();
    for (int agent = 0; agent < 12; agent++) {
        const mnk_point cell = any_cell();
        const mnk_rect site = {cell.x * 9 / 10, cell.y * 9 / 10, 9, 2};
        uint32_t is_cut = 0;
        double x = 0, y = 0;
        OK(mnk_frame_cell_to_world(&frame, cell.x, cell.y, &x, &y));
        OK(mnk_field_polyline(field, lent, x + 0.0625, y, agent % 2 ? 0.3 : 0, line,
                              4 * WIDTH * HEIGHT, &length));
        mix_bytes(line, length * sizeof *line);
        OK(mnk_probe_would_cut_off_body(probe, field, derived, grid, &site, &cell, 1, &is_cut));
        mix(is_cut);
    }
    mnk_clearance_free(derived);
    mnk_probe_free(probe);
}

static void orders_among_passages(void) {
    add_passages(20);
    OK(mnk_field_repair(field, grid));
    routes();
    for (int i = 0; i < 200; i++) {
        const mnk_point cell = any_cell();
        uint32_t is_clear = 0;
        OK(mnk_grid_line_of_travel(grid, cell.x, cell.y, cell.x + i % 7 - 3, cell.y + i % 5 - 2,
                                   options.corners, &is_clear));
        mix(is_clear);
    }
    orders();
}

static void views(void) {
    static const uint16_t table[] = {7, 2, MNK_BLOCKED, 40000};
    mnk_grid *view = NULL, *overlay = NULL;
    OK(mnk_grid_new(WIDTH, HEIGHT, &view));
    OK(mnk_grid_new(WIDTH, HEIGHT, &overlay));
    for (int round = 0; round < 4; round++) {
        edit();
        add_passages(round == 2);
        OK(mnk_grid_fill(overlay, &(mnk_rect){20 * round, 9, 25, 30}, 9 * (uint32_t)round));
        OK(mnk_grid_follow(view, grid, table, 4, round ? overlay : NULL));
        OK(mnk_field_repair(field, view));
        mix_field();
    }
    mnk_grid_free(view);
    mnk_grid_free(overlay);
}

static void windows_and_masks(void) {
    static const mnk_frame frames[] = {{sizeof *frames, 0, -3.3, 9.1, 1, 1, 0},
                                       {sizeof *frames, 0, 40.2, 30.7, 0.7, 0.6, -0.8},
                                       {sizeof *frames, 0, 70.5, -8, 2.3, 0.28, 0.96}};
    static const mnk_load_options as_mask = {.struct_size = sizeof as_mask, .unknown_weight = 1};
    static const mnk_mask_options speed = {sizeof speed, MNK_MASK_SPEED, 0.1, 0.013, 1.5, 63, 0};
    static uint16_t weights[HEIGHT * WIDTH];
    static int8_t data[20 * 30];
    mnk_grid *mask = NULL;
    set_up(NOISE);
    OK(mnk_grid_new(30, 20, &mask));
    for (int round = 0; round < 3; round++) {
        for (int at = 0; at < 20 * 30; at++) {
            data[at] = (int8_t)(below(102) - 1);
        }
        OK(mnk_grid_write_occupancy_window(grid, &frames[round], 30, 20, data, 0, NULL));
        OK(mnk_grid_write_costmap_window(grid, &frames[round], 9, 12, (uint8_t *)data, 0, NULL));
        OK(mnk_grid_write_occupancy(mask, NULL, data, 0, &as_mask));
        OK(mnk_grid_set_frame(mask, &frames[(round + 1) % 3]));
        OK(mnk_grid_add_mask(grid, mask, round ? &speed : NULL));
        OK(mnk_grid_read_weights(grid, NULL, weights, 0));
        mix_bytes(weights, sizeof weights);
    }
    mnk_grid_free(mask);
    mnk_field_free(field);
    mnk_grid_free(grid);
    conclude("windows and masks", ": ");
}

static void json(void) {
    static char text[1 << 20];
    const mnk_search_options traced = {
        .struct_size = sizeof traced, .movement = options.movement != MNK_MOVE_4, .trace = 1};
    mnk_search *search = NULL;
    size_t length = 0;
    OK(mnk_field_json(field, text, sizeof text, &length));
    mix_bytes(text, length);
    OK(mnk_field_path_json(field, 50, 36, text, sizeof text, &length));
    mix_bytes(text, length);
    OK(mnk_search_new(&search));
    OK(mnk_search_run(search, grid, goals[0].x, goals[0].y, 50, 36, &traced));
    OK(mnk_search_json(search, text, sizeof text, &length));
    mix_bytes(text, length);
    mnk_search_free(search);
}

static void on_every_terrain(const char *name, void (*scene)(void)) {
    static const char *const movements[] = {", 4-way: ", ", 8-way: ", ", any-angle: "};
    for (options.movement = 0; options.movement < 3; options.movement++) {
        for (options.corners = 0; options.corners < (options.movement == 1 ? 3 : 1);
             options.corners++) {
            for (int terrain = 0; terrain < TERRAINS; terrain++) {
                set_up(terrain);
                scene();
                mnk_field_free(field);
                mnk_grid_free(grid);
            }
        }
        conclude(name, movements[options.movement]);
    }
    options.movement = options.corners = 0;
}

/* More goals than 16 bits can number. */
static void flee_map(void) {
    for (int i = 0; i < FLEE_SIDE * FLEE_SIDE; i++) {
        goals[i] = (mnk_goal){i % FLEE_SIDE, i / FLEE_SIDE, (uint32_t)below(30)};
    }
    OK(mnk_grid_new(FLEE_SIDE, FLEE_SIDE, &grid));
    OK(mnk_field_build(grid, goals, FLEE_SIDE * FLEE_SIDE, &options, &field));
    mix_field();
    mnk_field_free(field);
    mnk_grid_free(grid);
    conclude("flee map", ": ");
}

/* Its yaw takes the only trigonometry in the library. */
static void ros_map(void) {
    static const char yaml[] = "{resolution: 0.05, origin: [1.1, -2.3, 0.7], negate: 0, "
                               "mode: scale, free_thresh: 0.196, occupied_thresh: 0.65}";
    static const char image[] = "P2 3 2 255 0 100 140 180 205 255";
    mnk_frame frame = {.struct_size = sizeof frame};
    uint16_t weights[6] = {0};
    if (mnk_grid_load_ros_memory(yaml, sizeof yaml - 1, image, sizeof image - 1, NULL, &grid) ==
        0) {
        OK(mnk_grid_get_frame(grid, &frame));
        OK(mnk_grid_read_weights(grid, NULL, weights, 0));
        mix_bytes(&frame, sizeof frame);
        mix_bytes(weights, sizeof weights);
        mnk_grid_free(grid);
    }
    conclude("ros map", ": ");
}

int run_scenes(uint32_t backend) {
    mnk_field_info info = {.struct_size = sizeof info};
    options = (mnk_field_options){.struct_size = sizeof options, .backend = backend};
    set_up(OPEN);
    mnk_field_get_info(field, &info);
    mnk_field_free(field);
    mnk_grid_free(grid);
    if (has_failed) {
        return 1;
    }
    print(mnk_backend_name(info.backend));
    putchar('\n');
    on_every_terrain("one goal", one_goal);
    on_every_terrain("many goals", many_goals);
    on_every_terrain("repairs", repairs);
    on_every_terrain("slices", slices);
    on_every_terrain("routes", routes);
    on_every_terrain("headings", headings);
    on_every_terrain("clearance", clearance);
    on_every_terrain("json", json);
    flee_map();
    ros_map();
    on_every_terrain("covers", covers);
    on_every_terrain("slices of cover", slices_of_cover);
    on_every_terrain("ways in", ways_in);
    on_every_terrain("crowds", crowds);
    on_every_terrain("crowds among passages", crowds_among_passages);
    on_every_terrain("passages", passages);
    hexes();
    on_every_terrain("orders", orders);
    on_every_terrain("orders among passages", orders_among_passages);
    on_every_terrain("views", views);
    windows_and_masks();
    dispatches();
    on_every_terrain("searches", searches);
    fleets();
    simulations();
    shapes_and_heights();
    return has_failed != 0;
}

#if __STDC_HOSTED__
#include <string.h>

/* Takes the name of a back end. */
int main(int count, char **arguments) {
    uint32_t backend = 0;
    while (count > 1 && backend <= MNK_BACKEND_WASM &&
           strcmp(arguments[1], mnk_backend_name(backend))) {
        backend++;
    }
    return run_scenes(backend);
}
#endif
