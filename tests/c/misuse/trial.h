/* A trial is one call of one export, on fresh handles, with a chosen case for each parameter. */
#ifndef TRIAL_H
#define TRIAL_H

#include "../expect.h"

enum { MOST_PARAMETERS = 12, MOST_MEMBERS = 16, GUARD = 64 };

typedef enum {
    GRID,
    FIELD,
    SEARCH,
    PROBE,
    CROWD,
    DISPATCHER,
    FLEET,
    SIM,
    OBSTACLES,
    CLEARANCE,
    NEW_GRID,
    NEW_FIELD,
    NEW_SEARCH,
    NEW_PROBE,
    NEW_CROWD,
    NEW_DISPATCHER,
    NEW_FLEET,
    NEW_SIM,
    NEW_OBSTACLES,
    NEW_CLEARANCE,
    LENT_GRID,
    LENT_FIELD,
    /* What the library writes. */
    VALUE_OUT,
    LENGTH,
    ITEMS_OUT,
    EACH,
    RASTER_OUT,
    BUFFER_OUT,
    HEIGHTS_OUT,
    INFO,
    AGENTS,
    AGENTS_TO_SEND,
    AGENTS_SENT,
    ROBOTS,
    /* What it reads. */
    OPTIONS,
    AREA,
    /* One that may leave the grid. */
    LOOSE_AREA,
    AREA_LIST,
    ITEMS_IN,
    AGENTS_IN,
    ONE_AGENT,
    FIELD_LIST,
    ROBOTS_IN,
    WORKERS,
    LEVEL,
    HEIGHTS_IN,
    UNITS,
    QUERIES,
    SAVED_BYTES,
    RASTER_IN,
    TABLE,
    PATH,
    FILE_BYTES,
    /* What is passed by value. */
    ANY_INTEGER,
    ANY_REAL,
    SECONDS,
    SIM_SECONDS,
    DISTANCE,
    SHARE,
    COORDINATE,
    /* The width or height of a raster that has no area. */
    SIDE,
    COLUMN_OF_WALL,
    CORNERS,
    CHOICE,
    BITS,
    BOUNDED,
    COUNT,
    CELL_COUNT,
    FIELD_COUNT,
    AREA_COUNT,
    TABLE_LENGTH,
    CAPACITY,
    FILE_SIZE,
    STRIDE
} Role;

typedef struct {
    size_t offset, size;
    int is_real;
} Member;

typedef struct {
    const char *name, *type;
    Role role;
    size_t item_size;
    /* For a struct that may grow: its size when it was first released. */
    size_t first_size;
    /* Those of an options struct, after its size. The list ends at an offset of 0. */
    Member members[MOST_MEMBERS];
} Parameter;

typedef union {
    void *pointer;
    uint64_t integer;
    double real;
} Value;

typedef struct {
    const char *name;
    mnk_status (*call)(const Value *values);
    int has_status;
    /* The list ends at a NULL name. */
    Parameter parameters[MOST_PARAMETERS];
} Export;

/* Generated from the header. The list ends at a NULL name. */
extern const Export exports[];
extern const int has_formats;

/* What the header says of a case, if all other arguments are sound. */
typedef enum { NO_SUCH_CASE, ACCEPTED, EITHER, REFUSED, REFUSED_BY_NAME } Verdict;

typedef struct {
    Value value;
    /* For a pointer to the caller's memory: an allocation, and a copy made before the call. */
    unsigned char *block, *before;
    size_t block_size;
    /* The bytes that the argument covers, from GUARD bytes into the block. */
    size_t rows, row_size, stride;
    /* For a stride: the packed size has been added to it. */
    int is_widened;
} Argument;

typedef struct {
    const Export *export;
    /* Case 0 of every parameter is a plain, sound one. */
    int cases[MOST_PARAMETERS];
    Argument arguments[MOST_PARAMETERS];
    Verdict verdict;
    /* The last error, just after the call. */
    char message[1024];
} Trial;

/* handles.c */
int handle_cases(Role role);
void *make_handle(Role role, int which);
/* A few parameters need another handle than the usual one to be sound, which becomes their case 0.
 */
int handle_case_of(const Export *export, const Parameter *parameter, int which);
void size_of_handle(Role role, void *handle, mnk_rect *size);
void free_handle(Role role, void *handle);
mnk_status forget(void *handle);
uint64_t fingerprint_of_handles(void);
void expect_usable_handles(void);
void free_handles(void);

/* crowds.c */
enum { AGENT_CASES = 1 + 4 * sizeof(mnk_agent) / sizeof(uint32_t) };
/* The `field` that a dispatcher handle gave to body 0 or 1 of those that it has sent. */
uint32_t key_of_the_pair(size_t body);
Verdict fill_agents(Role role, const Argument *argument, int content);
int field_list_cases(void);
Verdict fill_field_list(const Argument *argument, int content);

/* fleets.c */
enum { ROBOT_CASES = 2 + 4 * sizeof(mnk_robot) / sizeof(uint32_t), WORKER_CASES = 5 };
Verdict fill_robots(const Argument *argument, int content);
Verdict fill_workers(const Argument *argument, int content);
/* Has two robots pass each other. */
void expect_usable_fleet(mnk_fleet *fleet, const mnk_grid *grid);
/* Workers that run their tasks last first. */
mnk_workers backwards_workers(void);

/* sims.c */
enum { SIM_CASES = 3, QUERY_CASES = 1 + 4 * sizeof(mnk_query) / sizeof(uint32_t) };
mnk_sim *make_sim(int which);
/* Sets what a zeroed struct lacks to be sound, and says whether it lacks anything. */
int complete_struct(const Parameter *parameter, void *bytes);
Verdict fill_units(const Argument *argument, int content);
Verdict fill_queries(const Argument *argument, int content);
/* The save stays until the next call. With NULL it is that of the usual simulation. */
const uint8_t *save_of(const mnk_sim *sim, size_t *size);
void expect_usable_sim(mnk_sim *sim, const mnk_grid *grid);

/* terrain.c */
enum { LEVEL_CASES = 9 };
Verdict fill_level(const Argument *argument, int content);
mnk_obstacles *make_obstacles(void);
void expect_usable_obstacles(mnk_obstacles *obstacles, const mnk_grid *grid);

/* arguments.c */
extern const uint32_t extreme_words[4];
int count_cases(const Parameter *parameter);
void make_arguments(Trial *trial);

/* trial.c */
/* Makes the call through `call`, and checks all that must hold whatever the arguments. */
mnk_status run_trial(Trial *trial, mnk_status (*call)(const Export *, const Value *));
/* Visits the sound call, then every other case of each parameter by itself, with its name. */
void for_each_single_case(Trial *trial, void (*visit)(Trial *, const char *name));
void require(const Trial *trial, int holds, const char *what);

#endif
