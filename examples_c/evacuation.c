/* A crowd leaves a building by its nearest exits. Then another flees from a threat inside it. */
#include "check.h"
#include <string.h>

enum { WIDTH = 41, HEIGHT = 13, PEOPLE = 500, EXITS = 3, MOST_TICKS = 2000 };

static const char PLAN[] = "##########.##############################"
                           "#.......#.....#.............#...........#"
                           "#.......#.....#...##...##...#...........#"
                           "#.............#.............#............"
                           "#.......#.....#...##...##...#...........#"
                           "#.......#.....#.............#...........#"
                           "####.####.....#######.############.######"
                           "#.......................................#"
                           "#.......................................#"
                           "######.##########.###########.###########"
                           "#...........#...........#...............#"
                           "#...........#...........#...............#"
                           "##################.######################";

/* Cells are half a metre, and people move a fifth of one each tick. */
static const mnk_frame FRAME = {.struct_size = sizeof FRAME, .cell_size = 0.5};
static const float METRES_A_TICK = 0.1f;

typedef struct {
    float x, y, heading_x, heading_y;
} person;

static mnk_grid *make_building(void) {
    const uint16_t weights[256] = {['.'] = 1, ['#'] = MNK_BLOCKED};
    mnk_grid *grid;
    check(mnk_grid_new(WIDTH, HEIGHT, &grid));
    check(mnk_grid_write_bytes(grid, NULL, (const uint8_t *)PLAN, 0, weights));
    return grid;
}

static void scatter(person *people) {
    for (int placed = 0; placed < PEOPLE;) {
        const int32_t column = random_below(WIDTH);
        const int32_t row = random_below(HEIGHT);
        if (PLAN[row * WIDTH + column] == '.') {
            double x, y;
            check(mnk_frame_cell_to_world(&FRAME, column, row, &x, &y));
            people[placed++] = (person){.x = (float)x, .y = (float)y};
        }
    }
}

static mnk_point cell_of(const person *someone) {
    mnk_point cell;
    check(mnk_frame_world_to_cell(&FRAME, someone->x, someone->y, &cell));
    return cell;
}

/* Steers the array as it lies, until all stand on a goal. Returns the ticks that this took. */
static int walk(const mnk_field *field, person *people) {
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        mnk_status each[PEOPLE];
        int arrived = 0;
        check(mnk_field_steer(field, &FRAME, PEOPLE, &people->x, &people->y, sizeof *people,
                              &people->heading_x, &people->heading_y, sizeof *people, each));
        for (int i = 0; i < PEOPLE; i++) {
            people[i].x += people[i].heading_x * METRES_A_TICK;
            people[i].y += people[i].heading_y * METRES_A_TICK;
            arrived += each[i] == MNK_AT_GOAL;
        }
        if (arrived == PEOPLE) {
            return tick;
        }
    }
    fprintf(stderr, "somebody never arrived\n");
    exit(EXIT_FAILURE);
}

static void evacuate(const mnk_grid *grid, const mnk_field_options *options) {
    const mnk_goal exits[EXITS] = {{10, 0, 0}, {40, 3, 0}, {18, 12, 0}};
    person people[PEOPLE];
    mnk_field *field;
    check(mnk_field_build(grid, exits, EXITS, options, &field));
    scatter(people);
    printf("%d people left in %d ticks\n", PEOPLE, walk(field, people));

    int counts[EXITS] = {0};
    for (int i = 0; i < PEOPLE; i++) {
        const mnk_point cell = cell_of(&people[i]);
        uint32_t index;
        if (check(mnk_field_goal(field, cell.x, cell.y, &index)) == MNK_OK) {
            counts[index]++;
        }
    }
    for (int i = 0; i < EXITS; i++) {
        printf("  %d by the exit at (%d, %d)\n", counts[i], exits[i].x, exits[i].y);
    }
    mnk_field_free(field);
}

/* Makes every cell a goal, whose start cost falls with its distance from the threat. It falls twice
 * as fast as walking costs, so a far refuge is worth leaving a near dead end for. */
static mnk_field *make_flee_map(const mnk_grid *grid, const mnk_field *threat,
                                const mnk_field_options *options) {
    uint32_t distances[WIDTH * HEIGHT], farthest = 0;
    check(mnk_field_read_costs(threat, NULL, distances, 0));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (distances[i] != MNK_UNREACHABLE && distances[i] > farthest) {
            farthest = distances[i];
        }
    }
    mnk_goal refuges[WIDTH * HEIGHT];
    size_t count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (distances[i] != MNK_UNREACHABLE) {
            refuges[count++] = (mnk_goal){i % WIDTH, i / WIDTH, (farthest - distances[i]) * 2};
        }
    }
    mnk_field *field;
    check(mnk_field_build(grid, refuges, count, options, &field));
    return field;
}

static double mean_metres_from(const mnk_field *threat, const person *people) {
    mnk_field_info info = {.struct_size = sizeof info};
    check(mnk_field_get_info(threat, &info));
    double total = 0;
    for (int i = 0; i < PEOPLE; i++) {
        const mnk_point cell = cell_of(&people[i]);
        uint32_t cost;
        check(mnk_field_cost(threat, cell.x, cell.y, &cost));
        total += cost;
    }
    return total / PEOPLE / info.unit * FRAME.cell_size;
}

static void flee(const mnk_grid *grid, const mnk_field_options *options) {
    const mnk_goal fire = {.x = 14, .y = 7};
    person people[PEOPLE];
    mnk_field *threat;
    check(mnk_field_build(grid, &fire, 1, options, &threat));
    mnk_field *away = make_flee_map(grid, threat, options);
    scatter(people);
    const double before = mean_metres_from(threat, people);
    walk(away, people);
    printf("%d people fled from %.1f to %.1f metres away, on average (! threat, o refuge)\n",
           PEOPLE, before, mean_metres_from(threat, people));

    char picture[HEIGHT][WIDTH];
    memcpy(picture, PLAN, sizeof picture);
    for (int i = 0; i < PEOPLE; i++) {
        const mnk_point cell = cell_of(&people[i]);
        picture[cell.y][cell.x] = 'o';
    }
    picture[fire.y][fire.x] = '!';
    for (int y = 0; y < HEIGHT; y++) {
        printf("  %.*s\n", WIDTH, picture[y]);
    }
    mnk_field_free(away);
    mnk_field_free(threat);
}

int main(void) {
    const mnk_field_options options = {.struct_size = sizeof options,
                                       .movement = MNK_MOVE_ANY_ANGLE};
    mnk_grid *grid = make_building();
    evacuate(grid, &options);
    flee(grid, &options);
    mnk_grid_free(grid);
    return EXIT_SUCCESS;
}
