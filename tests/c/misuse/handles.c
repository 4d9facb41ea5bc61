/* The handles of one trial, in every state that a caller can bring about. */
#include "trial.h"

enum { USUAL_GRID, LARGER_GRID, ONE_CELL_GRID, COPIED_GRID, GRID_WITH_PASSAGES, GRID_CASES };
enum {
    READY,
    PENDING,
    OVERFLOWED,
    STALE,
    EMPTY,
    ON_THE_REFERENCE,
    NEVER_BUILT,
    COVERED,
    PARTLY_COVERED,
    WITH_PASSAGES,
    HEX,
    OUTWARD,
    ON_A_CLEARANCE,
    FIELD_CASES
};
enum { HAS_STEPPED, HAS_ONLY_SENT, HAS_SENT_NOBODY, DISPATCHER_CASES };

static struct {
    void *handle;
    Role role;
} made[2 * MOST_PARAMETERS];
static int made_count;
static mnk_grid *usual_grid;
static mnk_clearance *usual_clearance;

static const mnk_goal goals[] = {{1, 1, 0}, {18, 16, 2}};

static void *keep(Role role, void *handle) {
    made[made_count].role = role;
    return made[made_count++].handle = handle;
}

static mnk_grid *make_grid(int which) {
    static const int32_t sizes[][2] = {{20, 18}, {50, 35}, {1, 1}};
    mnk_grid *grid;
    if (which == COPIED_GRID) {
        OK(mnk_grid_copy(make_grid(USUAL_GRID), &grid));
        return keep(GRID, grid);
    } else if (which == GRID_WITH_PASSAGES) {
        /* They go into the usual grid, so that a field on them is current for it. */
        const mnk_link links[] = {{{3, 3}, {17, 16}, 1}, {{2, 2}, {1, 1}, 1}, {{0, 17}, {3, 3}, 4}};
        OK(mnk_grid_set_links(grid = make_grid(USUAL_GRID), links, 3));
        OK(mnk_grid_make_one_way(grid, &(mnk_rect){9, 14, 3, 4}, MNK_DIRECTION_PLUS_X));
        return grid;
    } else if (which == USUAL_GRID && usual_grid) {
        return usual_grid;
    }
    OK(mnk_grid_new(sizes[which][0], sizes[which][1], &grid));
    if (which == USUAL_GRID) {
        OK(mnk_grid_fill(usual_grid = grid, &(mnk_rect){10, 0, 1, 14}, MNK_BLOCKED));
    }
    return keep(GRID, grid);
}

int handle_case_of(const Export *export, const Parameter *parameter, int which) {
    static const struct {
        const char *export, *parameter;
        int sound;
    } exceptions[] = {
        {"mnk_crowd_write_congestion", "busy", COPIED_GRID},
        {"mnk_grid_follow", "view", COPIED_GRID},
        {"mnk_obstacles_apply", "view", COPIED_GRID},
        {"mnk_grid_add_mask", "mask", COPIED_GRID},
        {"mnk_probe_would_cut_off_body", "field", ON_A_CLEARANCE},
        {"mnk_grid_read_links", "grid", GRID_WITH_PASSAGES},
    };
    for (size_t i = 0; i < sizeof exceptions / sizeof *exceptions; i++) {
        if (!strcmp(export->name, exceptions[i].export) &&
            !strcmp(parameter->name, exceptions[i].parameter)) {
            return which == 0 ? exceptions[i].sound : which == exceptions[i].sound ? 0 : which;
        }
    }
    return which;
}

static mnk_clearance *make_clearance(void) {
    const mnk_clearance_options body = {.struct_size = sizeof body, .radius = 1};
    if (!usual_clearance) {
        OK(mnk_clearance_new(make_grid(USUAL_GRID), &body, &usual_clearance));
        keep(CLEARANCE, usual_clearance);
    }
    return usual_clearance;
}

static mnk_field *make_field(int which) {
    const mnk_field_options options = {.struct_size = sizeof options,
                                       .movement = which == HEX ? MNK_MOVE_HEX : MNK_MOVE_4,
                                       .backend = which == ON_THE_REFERENCE ? MNK_BACKEND_REFERENCE
                                                                            : MNK_BACKEND_AUTO,
                                       .outward = which == OUTWARD};
    mnk_grid *grid =
        make_grid(which == WITH_PASSAGES || which == OUTWARD ? GRID_WITH_PASSAGES : USUAL_GRID);
    mnk_field *field;
    if (which == NEVER_BUILT) {
        OK(mnk_field_new(&options, &field));
        return field;
    }
    const mnk_grid *ground = grid;
    if (which == ON_A_CLEARANCE) {
        OK(mnk_clearance_grid(make_clearance(), &ground));
    }
    OK(mnk_field_build(ground, goals, which != EMPTY, &options, &field));
    if (which == PENDING) {
        OK(mnk_field_begin(field, grid, goals, 2));
    } else if (which == COVERED) {
        OK(mnk_field_begin(field, grid, goals, 1));
        OK(mnk_field_cover(field, grid, &(mnk_point){2, 2}, 1, 1));
    } else if (which == PARTLY_COVERED) {
        OK(mnk_field_begin(field, grid, goals, 1));
        EXPECT(mnk_field_step_cover(field, grid, &(mnk_point){19, 0}, 1, 0, 1) == MNK_PENDING);
    } else if (which == OVERFLOWED) {
        EXPECT(mnk_field_rebuild(field, grid, &(mnk_goal){1, 1, MNK_MAX_COST}, 1) < 0);
    } else if (which == STALE || which == ON_THE_REFERENCE) {
        OK(mnk_grid_set_weight(grid, 2, 2, 9));
    }
    return field;
}

/* Has one agent walk for a second. */
static void expect_usable_crowd(mnk_crowd *crowd, const mnk_grid *grid) {
    mnk_agent agent = {
        .x = 2, .y = 2, .radius = 0.3f, .speed = 3, .order = MNK_ORDER_DRIVE, .drive_x = 3};
    OK(mnk_crowd_step(crowd, grid, NULL, 0, &agent, 1, 0, 1));
    EXPECT(agent.x > 4 && agent.y == 2);
}

static uint32_t pair_keys[2];

uint32_t key_of_the_pair(size_t body) {
    return pair_keys[body];
}

/* Sends a narrow and a wide body, which gives two fields, and has them walk for `seconds`. */
static void send_a_pair(mnk_dispatcher *dispatcher, const mnk_grid *grid, float seconds) {
    mnk_agent pair[] = {{.x = 2.5f, .y = 2.5f, .radius = 0.3f, .speed = 3},
                        {.x = 2.5f, .y = 6.5f, .radius = 0.9f, .speed = 3}};
    mnk_crowd *crowd;
    OK(mnk_dispatcher_send(dispatcher, grid, &(mnk_rect){7, 0, 1, 9}, 1, 0, pair, 2, 0));
    pair_keys[0] = pair[0].field;
    pair_keys[1] = pair[1].field;
    if (seconds > 0) {
        OK(mnk_crowd_new(NULL, &crowd));
        OK(mnk_dispatcher_step(dispatcher, crowd, grid, pair, 2, 0, seconds));
        EXPECT(pair[0].x > 3 && pair[1].x > 3);
        mnk_crowd_free(crowd);
    }
}

int handle_cases(Role role) {
    return role == GRID                                       ? GRID_CASES
           : role == FIELD                                    ? FIELD_CASES
           : role == DISPATCHER                               ? DISPATCHER_CASES
           : role == SIM                                      ? SIM_CASES
           : role == SEARCH || role == CROWD || role == FLEET ? 2
                                                              : 1;
}

void *make_handle(Role role, int which) {
    const mnk_search_options traced = {.struct_size = sizeof traced, .trace = 1};
    mnk_search *search;
    mnk_probe *probe;
    mnk_crowd *crowd;
    mnk_dispatcher *dispatcher;
    mnk_fleet *fleet;
    switch (role) {
    case GRID:
        return make_grid(which);
    case FIELD:
        return keep(role, make_field(which));
    case SEARCH:
        OK(mnk_search_new(&search));
        EXPECT(which || mnk_search_run(search, make_grid(USUAL_GRID), 0, 0, 5, 6, &traced) == 0);
        return keep(role, search);
    case PROBE:
        OK(mnk_probe_new(&probe));
        return keep(role, probe);
    case CROWD:
        OK(mnk_crowd_new(NULL, &crowd));
        if (which) {
            expect_usable_crowd(crowd, make_grid(USUAL_GRID));
        }
        return keep(role, crowd);
    case DISPATCHER:
        OK(mnk_dispatcher_new(NULL, &dispatcher));
        if (which != HAS_SENT_NOBODY) {
            send_a_pair(dispatcher, make_grid(USUAL_GRID), which == HAS_STEPPED ? 0.5f : 0);
        }
        return keep(role, dispatcher);
    case SIM:
        return keep(role, make_sim(which));
    case OBSTACLES:
        return keep(role, make_obstacles());
    case FLEET:
        OK(mnk_fleet_new(which ? &(mnk_fleet_options){sizeof(mnk_fleet_options), 1, 1, 1} : NULL,
                         &fleet));
        if (which) {
            const mnk_workers workers = backwards_workers();
            OK(mnk_fleet_set_workers(fleet, &workers));
            expect_usable_fleet(fleet, make_grid(USUAL_GRID));
        }
        return keep(role, fleet);
    default:
        return make_clearance();
    }
}

void size_of_handle(Role role, void *handle, mnk_rect *size) {
    mnk_field_info info = {.struct_size = sizeof info};
    if (role == GRID) {
        OK(mnk_grid_size(handle, &size->width, &size->height));
    } else if (role == FIELD) {
        mnk_field_get_info(handle, &info);
        *size = (mnk_rect){0, 0, info.width, info.height};
    }
}

void free_handle(Role role, void *handle) {
    mnk_grid_free(role == GRID ? handle : NULL);
    mnk_field_free(role == FIELD ? handle : NULL);
    mnk_search_free(role == SEARCH ? handle : NULL);
    mnk_probe_free(role == PROBE ? handle : NULL);
    mnk_crowd_free(role == CROWD ? handle : NULL);
    mnk_dispatcher_free(role == DISPATCHER ? handle : NULL);
    mnk_fleet_free(role == FLEET ? handle : NULL);
    mnk_sim_free(role == SIM ? handle : NULL);
    mnk_obstacles_free(role == OBSTACLES ? handle : NULL);
    mnk_clearance_free(role == CLEARANCE ? handle : NULL);
}

/* Notes that the call under trial has freed a handle. */
mnk_status forget(void *handle) {
    for (int i = 0; i < made_count; i++) {
        if (made[i].handle == handle) {
            made[i] = made[--made_count];
        }
    }
    usual_grid = handle == usual_grid ? NULL : usual_grid;
    return MNK_OK;
}

static uint64_t fingerprint_of_grid(const mnk_grid *grid) {
    static char json[1 << 16];
    mnk_frame frame = {.struct_size = sizeof frame};
    size_t length;
    OK(mnk_grid_get_frame(grid, &frame));
    OK(mnk_grid_json(grid, json, sizeof json, &length));
    uint64_t sum = frame.cell_size != 1 || frame.origin_x != 0 || frame.sine != 0;
    for (size_t at = 0; at < length; at++) {
        sum = sum * 131 + (uint64_t)json[at];
    }
    return sum;
}

uint64_t fingerprint_of_handles(void) {
    uint64_t all = 0;
    for (int i = 0; i < made_count; i++) {
        mnk_search_info info = {.struct_size = sizeof info};
        const mnk_grid *grid = made[i].handle;
        uint64_t sum = 0;
        if (made[i].role == FIELD) {
            const mnk_status status = mnk_field_checksum(made[i].handle, &sum);
            sum += (uint64_t)status;
        } else if (made[i].role == SEARCH) {
            OK(mnk_search_get_info(made[i].handle, &info));
            sum = (uint64_t)info.cost << 32 | info.expansions;
        } else if (made[i].role == SIM) {
            size_t size;
            const uint8_t *bytes = save_of(made[i].handle, &size);
            /* A save ends with its checksum. */
            memcpy(&sum, bytes + size - sizeof sum, sizeof sum);
        } else if (made[i].role == GRID || made[i].role == CLEARANCE) {
            EXPECT(made[i].role == GRID || mnk_clearance_grid(made[i].handle, &grid) == MNK_OK);
            sum = fingerprint_of_grid(grid);
        }
        all = all * 31 + sum;
    }
    return all;
}

/* Whatever a call has done to them, the handles give right answers on a new grid. */
void expect_usable_handles(void) {
    mnk_grid *grid;
    uint32_t cost, is_cut;
    mnk_point cell;
    mnk_field *field;
    OK(mnk_grid_new(20, 18, &grid));
    OK(mnk_field_build(grid, goals, 2, NULL, &field));
    for (int i = 0; i < made_count; i++) {
        void *handle = made[i].handle;
        if (made[i].role == FIELD) {
            OK(mnk_field_set_options(handle, NULL));
            OK(mnk_field_set_goals(handle, goals, 2));
            OK(mnk_field_repair(handle, grid));
            EXPECT(mnk_field_cost(handle, 19, 17, &cost) == MNK_OK && cost == 4);
        } else if (made[i].role == SEARCH) {
            OK(mnk_search_run(handle, grid, 0, 0, 19, 17, NULL));
        } else if (made[i].role == PROBE) {
            OK(mnk_probe_nearest_reachable(handle, grid, 0, 0, 30, 5, NULL, &cell));
            OK(mnk_probe_would_cut_off(handle, field, grid, NULL, &cell, 1, &is_cut));
            EXPECT(cell.x == 19 && cell.y == 5 && is_cut);
        } else if (made[i].role == CROWD) {
            expect_usable_crowd(handle, grid);
        } else if (made[i].role == DISPATCHER) {
            send_a_pair(handle, grid, 0.5f);
        } else if (made[i].role == FLEET) {
            expect_usable_fleet(handle, grid);
        } else if (made[i].role == SIM) {
            expect_usable_sim(handle, grid);
        } else if (made[i].role == OBSTACLES) {
            expect_usable_obstacles(handle, grid);
        } else if (made[i].role == CLEARANCE) {
            OK(mnk_clearance_update(handle, grid));
        }
    }
    mnk_field_free(field);
    mnk_grid_free(grid);
}

void free_handles(void) {
    for (int i = 0; i < made_count; i++) {
        free_handle(made[i].role, made[i].handle);
    }
    made_count = 0;
    usual_grid = NULL;
    usual_clearance = NULL;
}
