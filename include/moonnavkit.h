/*
 * MoonNavKit: exact, deterministic, weighted multi-goal flow fields on grids.
 * SPDX-License-Identifier: Apache-2.0
 *
 * CALLING RULES
 *
 * Arguments. The handle comes first, inputs next, outputs last. The caller owns every buffer.
 * No pointer may be NULL or misaligned unless its function says so; but an array with a count or
 * capacity of 0 may be NULL, and a NULL `area` is the whole grid. An empty area is fine. Strides
 * are in bytes, and 0 means packed.
 *
 * Statuses. A status of 0 or more is an answer, and a negative one is an error, which
 * `mnk_last_error` explains. Any function may return MNK_ERR_ARGUMENT, MNK_ERR_INTERNAL and, if it
 * allocates, MNK_ERR_MEMORY; each lists its others. A call that returns an error has changed no
 * handle, and a failed constructor sets `*out` to NULL. There are two exceptions. When a rebuild,
 * repair or step ends in MNK_ERR_OVERFLOW or MNK_ERR_MEMORY, the field keeps its new goals (if it
 * had memory to list them), and every query returns that error until one of those calls succeeds.
 * And a simulation that runs out of memory in a step may have done part of it.
 *
 * Answers. Where a function "gives" something, it writes it to its last arguments. A yes or no is a
 * `uint32_t` of 1 or 0.
 *
 * Buffers. A function with `out`, `capacity` and `length` sets `*length` to the number of items in
 * its answer. If that exceeds `capacity`, it returns MNK_ERR_BUFFER and writes nothing else.
 *
 * Options. A struct that starts with `struct_size` may grow at its end. Zero it, set that member
 * to its sizeof, then set what you need: 0 is every member's default, and NULL is all defaults.
 * A program built against an older header keeps working. A newer option that is set gets
 * MNK_ERR_UNSUPPORTED from an older library.
 *
 * Handles. Free them in any order; `_free(NULL)` does nothing. A field keeps no pointer to its
 * grid. The calls that update a field accept any grid, and start afresh when it is not the last
 * one. They, and all queries, allocate nothing once the field has held that size of grid and that
 * many goals (except on MNK_BACKEND_REFERENCE).
 *
 * Threads. Any number may use a `const` handle at once; any other use needs the handle to itself.
 * The library starts no thread and prints nothing.
 *
 * Memory. A failed allocation is MNK_ERR_MEMORY, not an abort. The one exception is loading a map:
 * the image and YAML decoders, and the copy of a long path, abort if an allocation of theirs fails.
 *
 * Compatibility. Later releases only add to this header: no function, constant or member changes
 * or goes. They may add error statuses, so test for a negative one and not for a list.
 *
 * COSTS
 *
 * A cell weighs 1 to 65,535, or is MNK_BLOCKED. A step pays the weight of the cell that it
 * enters, so the start is free and the goal is paid for. For each cell that can reach a goal, a
 * field holds the least remaining cost, the next cell and the goal. It is a pure function of
 * weights, goals and options: back end, platform, slicing and edit history never show in it.
 */

#ifndef MOONNAVKIT_H
#define MOONNAVKIT_H

/* Generated from src/ffi by build.rs. Refresh with: .ci/refresh */

#include <stddef.h>
#include <stdint.h>

#define MNK_VERSION_MAJOR 0
#define MNK_VERSION_MINOR 2
#define MNK_VERSION_PATCH 0
/** This header's version, in the form that `mnk_version` returns. */
#define MNK_VERSION (MNK_VERSION_MAJOR << 16 | MNK_VERSION_MINOR << 8 | MNK_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Statuses and the version ================================================================ */

/** 0 or more is an answer; negative is an error. */
typedef int32_t mnk_status;

/** Success. */
#define MNK_OK 0

/** The cell is where its route ends. */
#define MNK_AT_GOAL 1

/** The cell is blocked, cut off, beyond the cost limit or off the grid. */
#define MNK_NOT_FOUND 2

/** The field has unfinished work. Step or repair it. */
#define MNK_PENDING 3

/** The next step is a link, along which the caller moves the agent. `mnk_field_next` says where. */
#define MNK_AT_LINK 4

/** An argument is NULL, misaligned, out of range or unknown, or options conflict. */
#define MNK_ERR_ARGUMENT -1
/** The buffer is too small. `*length` is the size needed, and nothing else was written. */
#define MNK_ERR_BUFFER -2
/** A grid, file or list is larger than its limit. */
#define MNK_ERR_LIMIT -3
/** Memory ran out. */
#define MNK_ERR_MEMORY -4
/** A reachable cell would cost more than `MNK_MAX_COST`, and no `cost_limit` is set. */
#define MNK_ERR_OVERFLOW -5
/**
 * This CPU lacks the back end, this build lacks the format or option, or the call has no meaning
 * for a hex or outward field.
 */
#define MNK_ERR_UNSUPPORTED -6
/** A file could not be read. */
#define MNK_ERR_IO -7
/** A file's contents are broken or ambiguous. */
#define MNK_ERR_FORMAT -8
/** A fault in the library was caught. Please report it. */
#define MNK_ERR_INTERNAL -9

/** The name of a status, such as `"MNK_ERR_BUFFER"`, as a static string. Never NULL. */
const char *mnk_status_name(mnk_status status);

/**
 * This thread's last error, in UTF-8, naming the argument, file or line at fault.
 *
 * It is empty before any error, and never NULL. The next error on this thread overwrites it.
 */
const char *mnk_last_error(void);

/** The library's version: major << 16 | minor << 8 | patch. */
uint32_t mnk_version(void);

/* ==== Cells, areas and goals ================================================================== */

/** A cell: `x` is its column and `y` its row. */
typedef struct mnk_point {
    int32_t x;              /**< The column, from 0. */
    int32_t y;              /**< The row, from 0. */
} mnk_point;

/** A block of cells. It is empty if its width or height is 0. */
typedef struct mnk_rect {
    int32_t x;              /**< The first column. */
    int32_t y;              /**< The first row. */
    int32_t width;          /**< The number of columns. */
    int32_t height;         /**< The number of rows. */
} mnk_rect;

/** A cell where routes may end. */
typedef struct mnk_goal {
    int32_t x;              /**< The column. */
    int32_t y;              /**< The row. */
    /** Added to every route that ends here, in cost units: 0 to 2,000,000,000. */
    uint32_t start_cost;
} mnk_goal;

/**
 * A one-way step between two different cells, such as a lift or a teleporter. It pays no weight,
 * ignores barriers, and counts while both its ends are open.
 */
typedef struct mnk_link {
    struct mnk_point from;  /**< Where it begins. */
    struct mnk_point to;    /**< Where it ends. */
    uint32_t cost;          /**< 1 to 1,000,000, in straight steps onto a cell of weight 1. */
} mnk_link;

/** A cell that a search expanded. */
typedef struct mnk_trace_step {
    struct mnk_point point; /**< The cell. */
    uint32_t cost;          /**< The cost from the start to it. */
    /** Its priority in the queue: the cost, plus A*'s estimate of the rest. */
    uint32_t score;
} mnk_trace_step;

/* ==== Grids =================================================================================== */

/** The weight of a cell that cannot be entered. */
#define MNK_BLOCKED 0

/** The most cells along a grid's side. */
#define MNK_MAX_SIDE 65535
/** The most cells in a grid. */
#define MNK_MAX_CELLS 268435456

/** A map: a weight for every cell. Any number of fields may follow one grid. */
typedef struct mnk_grid mnk_grid;

/**
 * Makes a grid in which every cell weighs 1.
 *
 * Each side is at least 1. `MNK_ERR_LIMIT` past `MNK_MAX_SIDE` or `MNK_MAX_CELLS`.
 */
mnk_status mnk_grid_new(int32_t width, int32_t height, struct mnk_grid **out);

/** Copies a grid. The copy is another grid: a field that moves over to it starts afresh. */
mnk_status mnk_grid_copy(const struct mnk_grid *grid, struct mnk_grid **out);

/** Frees a grid. Fields that were built from it stay usable. */
void mnk_grid_free(struct mnk_grid *grid);

/** Gives the number of columns and of rows. */
mnk_status mnk_grid_size(const struct mnk_grid *grid, int32_t *width, int32_t *height);

/**
 * Sets the weight of a cell on the grid: 1 to 65,535, or `MNK_BLOCKED`.
 *
 * In every call that sets weights, writing the weight that a cell already has is no edit. For many
 * cells, the calls that take an area are much faster.
 */
mnk_status mnk_grid_set_weight(struct mnk_grid *grid, int32_t x, int32_t y, uint32_t weight);

/** Gives the weight of a cell on the grid. */
mnk_status mnk_grid_weight(const struct mnk_grid *grid, int32_t x, int32_t y, uint32_t *out);

/** Gives one weight to every cell of `area`, which must lie on the grid. */
mnk_status mnk_grid_fill(struct mnk_grid *grid, const struct mnk_rect *area, uint32_t weight);

/** Sets the weights of `area`, which must lie on the grid. `weights` starts at its first cell. */
mnk_status mnk_grid_write_weights(struct mnk_grid *grid,
                                  const struct mnk_rect *area,
                                  const uint16_t *weights,
                                  size_t row_stride);

/**
 * Sets the weights of `area` from 8-bit data, such as tile kinds: byte `b` weighs `table[b]`.
 *
 * `table` has 256 entries.
 */
mnk_status mnk_grid_write_bytes(struct mnk_grid *grid,
                                const struct mnk_rect *area,
                                const uint8_t *bytes,
                                size_t row_stride,
                                const uint16_t *table);

/** Copies out the weights of `area`, which must lie on the grid. */
mnk_status mnk_grid_read_weights(const struct mnk_grid *grid,
                                 const struct mnk_rect *area,
                                 uint16_t *out,
                                 size_t row_stride);

/* ==== Barriers and links ====================================================================== */

/** The code of the direction +x. Shifted left by a code, 1 is its bit in barriers and moves. */
#define MNK_DIRECTION_PLUS_X 0
/** That of -x. */
#define MNK_DIRECTION_MINUS_X 1
/** That of +y. */
#define MNK_DIRECTION_PLUS_Y 2
/** That of -y. */
#define MNK_DIRECTION_MINUS_Y 3
/** That of +x+y. */
#define MNK_DIRECTION_PLUS_X_PLUS_Y 4
/** That of -x+y. */
#define MNK_DIRECTION_MINUS_X_PLUS_Y 5
/** That of +x-y. */
#define MNK_DIRECTION_PLUS_X_MINUS_Y 6
/** That of -x-y. */
#define MNK_DIRECTION_MINUS_X_MINUS_Y 7

/** The most links in a grid. */
#define MNK_MAX_LINKS 1048576
/** The greatest cost of a link. */
#define MNK_MAX_LINK_COST 1000000

/**
 * Sets a cell's barriers: bit k bars the step out of it in direction k. A new grid has none.
 *
 * A ledge or a one-way lane is one bit. On square cells a diagonal step also needs ways round by
 * two straight steps, so barring the straight ones is enough.
 */
mnk_status mnk_grid_set_barriers(struct mnk_grid *grid, int32_t x, int32_t y, uint32_t bits);

/** Sets the barriers of `area`, which must lie on the grid. `bits` starts at its first cell. */
mnk_status mnk_grid_write_barriers(struct mnk_grid *grid,
                                   const struct mnk_rect *area,
                                   const uint8_t *bits,
                                   size_t row_stride);

/** Copies out the barriers of `area`, which must lie on the grid. */
mnk_status mnk_grid_read_barriers(const struct mnk_grid *grid,
                                  const struct mnk_rect *area,
                                  uint8_t *out,
                                  size_t row_stride);

/**
 * Bars the step between (x, y) and its neighbour in `direction` both ways if `is_there` is 1, and
 * clears both if it is 0. The neighbour may be off the grid.
 */
mnk_status mnk_grid_set_thin_wall(struct mnk_grid *grid,
                                  int32_t x,
                                  int32_t y,
                                  uint32_t direction,
                                  uint32_t is_there);

/**
 * Bars every step that goes against the straight `direction`, and begins or ends in `area`. Steps
 * across that direction stay free. Where the area ran the opposite way it is turned round, but
 * thin walls and ledges stay.
 */
mnk_status mnk_grid_make_one_way(struct mnk_grid *grid,
                                 const struct mnk_rect *area,
                                 uint32_t direction);

/** Puts a thin wall all round `area`, such as one of several floors that lie side by side. */
mnk_status mnk_grid_enclose(struct mnk_grid *grid, const struct mnk_rect *area);

/**
 * Adds links, or changes the costs of those that are there. A cost of 0 removes one, and of
 * repeats the last stands.
 *
 * After an error nothing has changed. `MNK_ERR_LIMIT` if the grid would have more than
 * `MNK_MAX_LINKS`, or if `count` is over four times that.
 */
mnk_status mnk_grid_set_links(struct mnk_grid *grid, const struct mnk_link *links, size_t count);

/** Copies out all the links, ordered by the y and x of `from`, and then of `to`. */
mnk_status mnk_grid_read_links(const struct mnk_grid *grid,
                               struct mnk_link *out,
                               size_t capacity,
                               size_t *length);

/* ==== Views of a grid ========================================================================= */

/**
 * Makes `view` equal to `base`, with its frame, barriers and links, except for weights. All the
 * grids are of one size, and the view keeps no pointer to the others.
 *
 * A base weight w below `table_length` becomes `table[w]`. Then, if `overlay` is not NULL, a cell
 * that is blocked there is blocked, and any other open cell gains the overlay's weight less 1, up
 * to 65,535. Only cells that change count as edits. When base, table and overlay are those of last
 * time, and the view has had no edits of its own, the work follows their edits since.
 *
 * It allocates only for a longer table than before, and for barriers and links.
 */
mnk_status mnk_grid_follow(struct mnk_grid *view,
                           const struct mnk_grid *base,
                           const uint16_t *table,
                           size_t table_length,
                           const struct mnk_grid *overlay);

/* ==== World positions ========================================================================= */

/** A position in a grid's frame. */
typedef struct mnk_position {
    double x;               /**< The world x. */
    double y;               /**< The world y. */
} mnk_position;

/** Odd rows of hex cells lie half a cell towards +x. */
#define MNK_HEX_ODD_ROWS 0
/** Even rows do. */
#define MNK_HEX_EVEN_ROWS 1
/** Odd columns lie half a cell towards +y. */
#define MNK_HEX_ODD_COLUMNS 2
/** Even columns do. */
#define MNK_HEX_EVEN_COLUMNS 3
/** Each row lies half a cell further towards +x, so the diagonal neighbours are +x-y and -x+y. */
#define MNK_HEX_AXIAL 4

/**
 * Where a grid lies in the world. With NULL or all defaults, cell (x, y) covers [x, x + 1) by
 * [y, y + 1).
 */
typedef struct mnk_frame {
    uint32_t struct_size;   /**< `sizeof(mnk_frame)`. */
    uint32_t reserved;      /**< Must be 0. */
    double origin_x;        /**< The world x of the outer corner of cell (0, 0). */
    double origin_y;        /**< The world y of that corner. */
    double cell_size;       /**< The side of a cell, in world units. The default is 1. */
    /**
     * The cosine of the angle from the world's +x axis to the grid's, turning towards +y. With
     * this and `sine` both 0, there is no rotation.
     */
    double cosine;
    double sine;            /**< The sine of that angle. */
} mnk_frame;

/**
 * Gives the cell that holds a world position, whether or not a grid has that cell.
 *
 * A position on an edge, to within the rounding of doubles, is in the cell of higher index.
 * `MNK_NOT_FOUND`, with both of `*out` at INT32_MIN, if the position is not finite or no
 * `int32_t` can name its cell.
 */
mnk_status mnk_frame_world_to_cell(const struct mnk_frame *frame,
                                   double x,
                                   double y,
                                   struct mnk_point *out);

/** Gives the world position of a cell's centre. */
mnk_status mnk_frame_cell_to_world(const struct mnk_frame *frame,
                                   int32_t x,
                                   int32_t y,
                                   double *world_x,
                                   double *world_y);

/** Does `mnk_frame_world_to_cell` for hex cells: it gives the one whose centre is nearest. */
mnk_status mnk_frame_world_to_hex(const struct mnk_frame *frame,
                                  uint32_t hex_layout,
                                  double x,
                                  double y,
                                  struct mnk_point *out);

/**
 * Gives the world position of a hex cell's centre.
 *
 * The hexagons are regular, and `cell_size` is the distance between neighbours' centres. The origin
 * is the outer corner of the box round cell (0, 0), were it not staggered.
 */
mnk_status mnk_frame_hex_to_world(const struct mnk_frame *frame,
                                  uint32_t hex_layout,
                                  int32_t x,
                                  int32_t y,
                                  double *world_x,
                                  double *world_y);

/**
 * Gives the grid's frame, with its defaults spelled out. Set `struct_size` before asking for it.
 */
mnk_status mnk_grid_get_frame(const struct mnk_grid *grid, struct mnk_frame *frame);

/** Places the grid in the world. This is no edit: fields do not depend on it. */
mnk_status mnk_grid_set_frame(struct mnk_grid *grid, const struct mnk_frame *frame);

/* ==== Shapes and obstacles ==================================================================== */

/** Shapes that block or weight the cells under them, and leave no trace when they move or go. */
typedef struct mnk_obstacles mnk_obstacles;

/** Gives the cells under a circle one weight, as `mnk_grid_fill_polygon` does. */
mnk_status mnk_grid_fill_circle(struct mnk_grid *grid,
                                double x,
                                double y,
                                double radius,
                                uint32_t weight);

/**
 * Gives one weight to the cells under a polygon that is widened by `radius`. Both are in the units of
 * the frame, and may leave the grid. One point makes a circle, and two a line or a capsule.
 *
 * `MNK_BLOCKED` takes every cell that the shape overlaps, so that no body enters it. Another weight
 * takes the cells whose centres are in it. A polygon may be concave, and where it crosses itself the
 * even-odd rule holds. `MNK_ERR_LIMIT` for a shape that is over a billion cells away.
 */
mnk_status mnk_grid_fill_polygon(struct mnk_grid *grid,
                                 const struct mnk_position *points,
                                 size_t count,
                                 double radius,
                                 uint32_t weight);

/** Makes an empty set of obstacles. */
mnk_status mnk_obstacles_new(struct mnk_obstacles **out);

/** Frees a set of obstacles. */
void mnk_obstacles_free(struct mnk_obstacles *obstacles);

/**
 * Adds an obstacle under a key of your choice, or replaces the one that has it. Its shape and the
 * cells that it covers are those of `mnk_grid_fill_polygon`. With no points, it is removed.
 */
mnk_status mnk_obstacles_set(struct mnk_obstacles *obstacles,
                             uint64_t key,
                             const struct mnk_position *points,
                             size_t count,
                             double radius,
                             uint32_t weight);

/**
 * Makes `view` a copy of `base` with the obstacles on it. The two are different grids of one size.
 *
 * Where obstacles overlap, one that blocks wins, and then the greatest weight. That weight less 1 is
 * added to the ground's. As in `mnk_grid_follow`, the work and the edits follow what has changed.
 */
mnk_status mnk_obstacles_apply(struct mnk_obstacles *obstacles,
                               const struct mnk_grid *base,
                               struct mnk_grid *view);

/* ==== Heights, and baking a level ============================================================= */

/** What a body can climb and drop. Heights are in the units of the grid's frame. */
typedef struct mnk_height_options {
    uint32_t struct_size;   /**< `sizeof(mnk_height_options)`. */
    /**
     * The steepest ground that is open, as its rise over its run. The default is 1, or 45 degrees.
     */
    float max_slope;
    float step_height;      /**< The highest sheer step that can be taken both ways. */
    float max_drop;         /**< The highest ledge that can be dropped from, though not climbed. */
} mnk_height_options;

/**
 * The static colliders of a level, as the host's physics answers for them. Positions are in the grid's
 * frame, and heights in its units. The callbacks run on the calling thread, and must not use the grid.
 */
typedef struct mnk_level {
    uint32_t struct_size;   /**< `sizeof(mnk_level)`. */
    float bottom;           /**< The lowest height at which there may be ground. */
    float top;              /**< The highest. */
    /** The clear height that ground needs above it, which is more than a step. */
    float headroom;
    /**
     * The height at which a ray that goes straight up or down first meets a collider from outside, or NaN.
     */
    float (*cast)(double x, double y, float from, float to, void *user);
    /**
     * Nonzero if a collider touches an upright box, whose square base lies along the grid's axes.
     */
    uint32_t (*overlaps)(double x, double y, double side, float bottom, float top, void *user);
    void *user;             /**< It is passed to both. */
} mnk_level;

/**
 * Blocks the cells that are too steep, and bars the steps that are too high. It opens nothing.
 *
 * `heights` has the ground at each cell's centre, row by row, with NaN where there is none. A rise
 * that a slope within the limit could make between two centres counts as a slope.
 */
mnk_status mnk_grid_apply_heights(struct mnk_grid *grid,
                                  const float *heights,
                                  size_t cell_count,
                                  const struct mnk_height_options *options);

/**
 * Gives the height of the ground at each of `count` positions, or NaN if there is none or it is off the grid.
 *
 * It blends the `heights` of the four nearest centres. It leaves out those beyond a wall or a barrier,
 * so that the ground stays level up to a cliff.
 */
mnk_status mnk_grid_heights_at(const struct mnk_grid *grid,
                               const float *heights,
                               size_t cell_count,
                               const struct mnk_position *at,
                               size_t count,
                               float *out);

/**
 * Replaces the weights and barriers of `area` with those of a level, and writes that part of `heights`,
 * which has an item for each cell of the grid. Open cells weigh 1. To spread the work, bake an area at a time.
 *
 * A cell's ground is its lowest surface that has headroom and is inside nothing. The cell is a wall if
 * that is too steep, or if anything higher than a step stands on any part of it. `overpass` gets
 * (-1, -1), or a cell under a second storey that can be walked onto within the area, such as a bridge
 * over a road. `MNK_ERR_LIMIT` for more than 2^24 cells.
 */
mnk_status mnk_grid_bake(struct mnk_grid *grid,
                         const struct mnk_rect *area,
                         const struct mnk_level *level,
                         const struct mnk_height_options *options,
                         float *heights,
                         size_t cell_count,
                         struct mnk_point *overpass);

/* ==== Map files and live ROS data ============================================================= */

/** A CSV file, ESRI raster or plain image holds weights, and is refused if it looks like a mask. */
#define MNK_WALL_MASK_UNSET 0
/** A CSV file, ESRI raster or plain image only marks walls, as Tiled's exports do. */
#define MNK_WALL_MASK_ON 1
/** A CSV file, ESRI raster or plain image holds weights, whatever it looks like. */
#define MNK_WALL_MASK_OFF 2

/** The format is guessed from the file's name and contents. */
#define MNK_FORMAT_GUESS 0
/** A Moving AI `.map` file. */
#define MNK_FORMAT_MOVING_AI 1
/** Rows of `#` and `.`. */
#define MNK_FORMAT_TEXT_ART 2
/** Rows of numbers, with commas, semicolons, tabs or spaces between them. */
#define MNK_FORMAT_CSV 3
/** A plain PNG, JPEG, PGM or BMP image. */
#define MNK_FORMAT_IMAGE 4
/** The YAML file of a ROS map_server map. */
#define MNK_FORMAT_ROS 5
/** An ESRI ASCII raster. */
#define MNK_FORMAT_ESRI_ASCII 6

/** How a map or live ROS data becomes weights. */
typedef struct mnk_load_options {
    uint32_t struct_size;   /**< `sizeof(mnk_load_options)`. */
    /**
     * The weight of open ground: 1 to 65,535. The default is 1. A cell to which ROS data gives a
     * cost weighs this plus that cost. A CSV of weights is taken as it stands.
     */
    uint32_t free_weight;
    /** The weight of cells that ROS data marks as unknown. The default is `MNK_BLOCKED`. */
    uint32_t unknown_weight;
    uint32_t wall_mask;     /**< One of `MNK_WALL_MASK_*`. */
    uint32_t format;        /**< One of `MNK_FORMAT_*`. */
    /**
     * If not 0, the costs in a CSV file or ESRI raster are multiplied by this and rounded, and a
     * cost above 0 weighs at least 1. With 0, a fraction is refused.
     */
    float weight_scale;
} mnk_load_options;

/**
 * What this thread's last load skipped or doubts, in UTF-8, with a line feed between notes. Show
 * them to the user as warnings.
 *
 * It is empty if there are none or the load failed, and never NULL. The next load on this thread
 * overwrites it.
 */
const char *mnk_last_load_notes(void);

/**
 * Loads a map: a ROS map_server YAML, a PNG, JPEG, PGM or BMP image, CSV or TSV, an ESRI ASCII
 * raster, a Moving AI `.map`, or rows of `#` and `.`. docs/formats.md has the rules and limits of
 * each, and `mnk_last_load_notes` tells what was skipped or is in doubt.
 *
 * Row 0 is the top row, except in a ROS map: there it is the bottom row, and the grid carries the
 * map's frame in metres. An ESRI raster's frame has the easting as x and the northing negated as y.
 * `MNK_ERR_IO` if the file cannot be read, `MNK_ERR_FORMAT` if it is broken or ambiguous, and
 * `MNK_ERR_LIMIT` if it is too large. A build without the feature `formats` reads only the last
 * three kinds, and gives `MNK_ERR_UNSUPPORTED` for the rest.
 */
mnk_status mnk_grid_load(const char *utf8_path,
                         const struct mnk_load_options *options,
                         struct mnk_grid **out);

/**
 * As `mnk_grid_load`, from the `size` bytes of a file. It opens none, so a ROS map needs
 * `mnk_grid_load_ros_memory`.
 */
mnk_status mnk_grid_load_memory(const void *data,
                                size_t size,
                                const struct mnk_load_options *options,
                                struct mnk_grid **out);

/**
 * As `mnk_grid_load`, from the bytes of a ROS map's two files. The YAML's `image` key is not used.
 */
mnk_status mnk_grid_load_ros_memory(const void *yaml,
                                    size_t yaml_size,
                                    const void *image,
                                    size_t image_size,
                                    const struct mnk_load_options *options,
                                    struct mnk_grid **out);

/**
 * Sets the weights of `area` from the `data` of a `nav_msgs/OccupancyGrid`, or of an update to one.
 *
 * 0 to 99 weigh `free_weight` plus that value, -1 is unknown, and the rest are blocked. `data`
 * starts at the area's first cell. Only cells that change count as edits.
 */
mnk_status mnk_grid_write_occupancy(struct mnk_grid *grid,
                                    const struct mnk_rect *area,
                                    const int8_t *data,
                                    size_t row_stride,
                                    const struct mnk_load_options *options);

/**
 * Sets the weights of `area` from the bytes of a Nav2 costmap.
 *
 * 0 to 252 weigh `free_weight` plus that cost, 253 and 254 are blocked, and 255 is unknown.
 * `costs` starts at the area's first cell. Only cells that change count as edits.
 */
mnk_status mnk_grid_write_costmap(struct mnk_grid *grid,
                                  const struct mnk_rect *area,
                                  const uint8_t *costs,
                                  size_t row_stride,
                                  const struct mnk_load_options *options);

/**
 * As `mnk_grid_write_occupancy`, for a window of `width` by `height` cells that `frame` places in
 * the world. See `mnk_grid_write_costmap_window`.
 */
mnk_status mnk_grid_write_occupancy_window(struct mnk_grid *grid,
                                           const struct mnk_frame *frame,
                                           int32_t width,
                                           int32_t height,
                                           const int8_t *data,
                                           size_t row_stride,
                                           const struct mnk_load_options *options);

/**
 * As `mnk_grid_write_costmap`, for a window of `width` by `height` cells that `frame` places in
 * the world, such as a rolling costmap.
 *
 * The window may overhang the grid, or miss it. A cell takes the value under its centre, or where
 * the window's cells are finer or turned, the worst that lies in it. `MNK_ERR_LIMIT` if the window
 * is larger than a grid can be.
 */
mnk_status mnk_grid_write_costmap_window(struct mnk_grid *grid,
                                         const struct mnk_frame *frame,
                                         int32_t width,
                                         int32_t height,
                                         const uint8_t *costs,
                                         size_t row_stride,
                                         const struct mnk_load_options *options);

/** 100 blocks a cell, and a lower value adds Nav2's cost for it, which is 2.54 times as much. */
#define MNK_MASK_KEEP_OUT 0
/**
 * A value above 0 sets the speed limit `base + multiplier * value`. A cell gains what makes open
 * ground weigh in proportion to the time that it takes. A limit of 0 or less is no limit.
 */
#define MNK_MASK_SPEED 1

/** What the values of a mask mean. The members after `kind` are for speed masks. */
typedef struct mnk_mask_options {
    uint32_t struct_size;   /**< `sizeof(mnk_mask_options)`. */
    uint32_t kind;          /**< One of `MNK_MASK_*`. */
    double base;            /**< As in Nav2's `CostmapFilterInfo`. */
    double multiplier;      /**< Likewise. If this and `base` are both 0, it is 1. */
    /** The robot's own speed, in the limits' unit. The default is 100, for limits in percent. */
    double top_speed;
    /** The weight of open ground in the map: 1 to 65,535. The default is 1. */
    uint32_t free_weight;
    uint32_t reserved;      /**< Must be 0. */
} mnk_mask_options;

/**
 * Adds one of Nav2's filter masks to the cells that lie under it, by the frames of the two grids.
 * Cells gain weight, up to 65,535, or are blocked; none is opened.
 *
 * `grid` may be a map, or an overlay for one: a new grid with the map's size and frame. `mask` is
 * a ROS map or occupancy data, read with a `free_weight` of 1 and an `unknown_weight` of 1. So it
 * weighs one more than its value, and is blocked at 100. Where its cells are finer or turned, the
 * worst counts.
 */
mnk_status mnk_grid_add_mask(struct mnk_grid *grid,
                             const struct mnk_grid *mask,
                             const struct mnk_mask_options *options);

/* ==== Body size =============================================================================== */

/** A grid derived from another, in which only the cells where a body fits are open. */
typedef struct mnk_clearance mnk_clearance;

/**
 * A body. Lengths are in the world units of the source grid's frame, and run from cell centre to
 * cell centre, as in Nav2. None may span more than 180 cells.
 */
typedef struct mnk_clearance_options {
    uint32_t struct_size;   /**< `sizeof(mnk_clearance_options)`. */
    /**
     * The body is `side` x `side` cells, and stands on the one of least x and y. It must lie on
     * the grid, pays for the heaviest of its cells, and is as near a wall as the nearest. The
     * default is 1.
     */
    uint32_t side;
    /**
     * Cells that are no farther than this from a wall are blocked. A wall's face is half a cell
     * nearer than its centre, and the grid's edge is no wall.
     */
    double radius;
    /**
     * Cells up to this far from a wall, rounded up to whole cells, are made heavier: at a distance
     * d, by `falloff_weight * exp(-falloff_rate * (d - radius))`, rounded down. It is Nav2's
     * `inflation_radius`.
     */
    double falloff_radius;
    double falloff_rate;    /**< Nav2's `cost_scaling_factor`. At 0 the added weight is level. */
    uint32_t falloff_weight; /**< At most 65,535. The default is Nav2's 252. */
    uint32_t reserved;      /**< Must be 0. */
    /**
     * If not 0, cells of this weight or more are blocked but are not walls, so that no radius or
     * falloff surrounds them. Load a map with this as its `unknown_weight` to treat unknown cells
     * as Nav2 does. At most 65,535.
     */
    uint32_t keep_out_weight;
    uint32_t reserved_2;    /**< Must be 0. */
} mnk_clearance_options;

/**
 * Derives the grid of a body from `source`, to which it keeps no pointer. It has the source's
 * barriers and links, and the body keeps as clear of a thin wall as of any other.
 *
 * `MNK_ERR_LIMIT` if the body or its falloff is too large.
 */
mnk_status mnk_clearance_new(const struct mnk_grid *source,
                             const struct mnk_clearance_options *options,
                             struct mnk_clearance **out);

/** Frees a clearance and its grid. Fields that were built from that grid stay usable. */
void mnk_clearance_free(struct mnk_clearance *clearance);

/**
 * Lends the derived grid, which has the source's size and frame. Build the body's fields on it.
 *
 * The pointer holds, through any updates, until the clearance is freed. Never free or edit it;
 * `mnk_grid_copy` makes a grid of your own. To use it is to use the clearance as `const`.
 */
mnk_status mnk_clearance_grid(const struct mnk_clearance *clearance, const struct mnk_grid **out);

/**
 * Takes in the source's edits and frame, changing only cells near the edits, so that fields on
 * the derived grid still repair cheaply.
 *
 * Given another grid than last time, it starts afresh. It allocates only for barriers and links,
 * or if the grid's size or cell size has changed. `MNK_ERR_LIMIT` if the body is too large for a
 * new cell size.
 */
mnk_status mnk_clearance_update(struct mnk_clearance *clearance, const struct mnk_grid *source);

/* ==== Building a field ======================================================================== */

/** The greatest cost that a field holds. */
#define MNK_MAX_COST 2000000000
/** The most goals that a field takes. */
#define MNK_MAX_GOALS 268435456

/** Steps along rows and columns, each costing the weight of the cell entered. */
#define MNK_MOVE_4 0
/**
 * Diagonal steps too. A step costs the entered cell's weight times `straight_cost` or
 * `diagonal_cost`.
 */
#define MNK_MOVE_8 1
/** Any heading. Costs estimate true distance, at 256 a cell times the weight. */
#define MNK_MOVE_ANY_ANGLE 2
/**
 * Steps to the six neighbours that `hex_layout` gives, each costing the weight of the cell entered.
 */
#define MNK_MOVE_HEX 3

/** A diagonal step needs both cells that it passes between to be open. */
#define MNK_CORNERS_BOTH_OPEN 0
/** A diagonal step needs at least one of the cells that it passes between to be open. */
#define MNK_CORNERS_ONE_OPEN 1
/** A diagonal step may pass between two walls. */
#define MNK_CORNERS_IGNORE 2

/** The fastest back end that this CPU has. All give the same field, bit for bit. */
#define MNK_BACKEND_AUTO 0
/** A plain Dijkstra search. It may allocate, repairs by rebuilding, and finishes in one step. */
#define MNK_BACKEND_REFERENCE 1
/** The tile sweep, on instructions that every CPU of the target has. */
#define MNK_BACKEND_PORTABLE 2
/** The tile sweep on AVX2 (x86-64-v3). */
#define MNK_BACKEND_AVX2 3
/** The tile sweep on AVX-512, as in Ice Lake, Zen 4 and later. */
#define MNK_BACKEND_AVX512 4
/** The tile sweep on 64-bit ARM's NEON. */
#define MNK_BACKEND_NEON 5
/** The tile sweep on WebAssembly's simd128, if the build enables it. */
#define MNK_BACKEND_WASM 6

/**
 * Of goals at equal cost the first listed wins; of optimal steps towards it, the first in the
 * neighbour order +x, -x, +y, -y, +x+y, -x+y, +x-y, -x-y (direction codes 0 to 7).
 */
#define MNK_TIES_NEIGHBOUR_ORDER 0
/**
 * Whichever a search with a stable queue meets first wins, as in the MoonBit library of the same
 * name. It is 4-way only, and always runs on the reference back end.
 */
#define MNK_TIES_QUEUE_ORDER 1

/** The goal counts, though another may still be cheaper from its cell. */
#define MNK_GOAL_ACCEPTED 0
/** The goal is ignored: it is not on the grid. */
#define MNK_GOAL_OFF_GRID 1
/** The goal is ignored: its cell is blocked. */
#define MNK_GOAL_BLOCKED 2
/**
 * The goal is ignored: its cell is listed again, with a lower start cost or the same one earlier.
 */
#define MNK_GOAL_REPEATED 3

/** For every cell that can reach a goal: the least remaining cost, the next cell and the goal. */
typedef struct mnk_field mnk_field;

/** What a field means, and how it is solved. */
typedef struct mnk_field_options {
    uint32_t struct_size;   /**< `sizeof(mnk_field_options)`. */
    uint32_t movement;      /**< An `MNK_MOVE_` value. */
    /** An `MNK_CORNERS_` value. Any-angle movement allows only the default, and hex ignores it. */
    uint32_t corners;
    /**
     * 8-way only; the default is 70. Set both costs or neither, with
     * straight <= diagonal <= 2 * straight <= 2048.
     */
    uint32_t straight_cost;
    uint32_t diagonal_cost; /**< 8-way only; the default is 99. */
    /**
     * Cells that cost this much or more are left out and take no time, so a range of n is n + 1.
     * At most `MNK_MAX_COST`; the default is no limit.
     */
    uint32_t cost_limit;
    uint32_t backend;       /**< An `MNK_BACKEND_` value. */
    uint32_t ties;          /**< An `MNK_TIES_` value. */
    /**
     * 1 to make the goals sources: a cell's cost is then that of going from a source to it, as for
     * a unit's range, and its next cell is the one before it. Any-angle and queue order refuse it.
     */
    uint32_t outward;
    uint32_t hex_layout;    /**< With `MNK_MOVE_HEX`, an `MNK_HEX_` value. */
} mnk_field_options;

/** A field's size, options and counts. Set `struct_size` before asking for it. */
typedef struct mnk_field_info {
    uint32_t struct_size;   /**< `sizeof(mnk_field_info)`. */
    int32_t width;          /**< The number of columns. */
    int32_t height;         /**< The number of rows. */
    uint32_t movement;      /**< An `MNK_MOVE_` value. */
    uint32_t unit;          /**< The cost of one straight step onto a cell of weight 1. */
    uint32_t backend;       /**< The `MNK_BACKEND_` value in use; never `MNK_BACKEND_AUTO`. */
    uint32_t accepted_goals; /**< The goals that were not ignored; 0 unless the field is ready. */
    uint32_t reachable_cells; /**< The cells in the field; 0 unless it is ready. */
    /**
     * The work units spent so far on the latest build or repair, as `mnk_field_step` counts them.
     * The reference back end counts the cells that it settled.
     */
    uint64_t work;
    /** Cells that cost this much or more are left out; 0 is no limit. `mnk_field_cover` sets it. */
    uint32_t cost_limit;
    uint32_t reserved;      /**< Always 0. */
} mnk_field_info;

/**
 * Makes a field with no goals and no size yet. It is pending, and holds next to no memory.
 *
 * Give it goals with `mnk_field_begin`, then cover or step it. `MNK_ERR_UNSUPPORTED` for a back
 * end that this CPU lacks.
 */
mnk_status mnk_field_new(const struct mnk_field_options *options, struct mnk_field **out);

/**
 * Builds the field of `count` goals on a grid.
 *
 * Goals that are off the grid, blocked or repeated are ignored; with none left, the field is valid
 * and empty. `MNK_ERR_OVERFLOW` if a cost would pass `MNK_MAX_COST`; `MNK_ERR_UNSUPPORTED` for a
 * back end that this CPU lacks; `MNK_ERR_LIMIT` past `MNK_MAX_GOALS`.
 */
mnk_status mnk_field_build(const struct mnk_grid *grid,
                           const struct mnk_goal *goals,
                           size_t count,
                           const struct mnk_field_options *options,
                           struct mnk_field **out);

/** Copies a field, with any unfinished work. The copy follows the same grid. */
mnk_status mnk_field_copy(const struct mnk_field *field, struct mnk_field **out);

/** Frees a field. */
void mnk_field_free(struct mnk_field *field);

/**
 * Describes a field. Like a query it returns `MNK_PENDING`, or the error of a failed update; but
 * it fills `info` even then.
 */
mnk_status mnk_field_get_info(const struct mnk_field *field, struct mnk_field_info *info);

/**
 * Gives the `MNK_GOAL_` value of the goal with this index in the caller's array. With
 * `MNK_PENDING`, nothing is written.
 */
mnk_status mnk_field_goal_status(const struct mnk_field *field, size_t index, uint32_t *out);

/** The name of an `MNK_BACKEND_` value, such as `"avx2"`, as a static string. Never NULL. */
const char *mnk_backend_name(uint32_t backend);

/* ==== Keeping a field up to date ============================================================== */

/**
 * Builds again from nothing, with the same options and in the same memory.
 * Statuses as for `mnk_field_build`.
 */
mnk_status mnk_field_rebuild(struct mnk_field *field,
                             const struct mnk_grid *grid,
                             const struct mnk_goal *goals,
                             size_t count);

/**
 * Takes in the grid's edits and any new goals or options, and finishes any sliced work.
 *
 * The result is exactly that of a fresh build with the goals as they were listed, at a cost that
 * follows the size of the change. `MNK_ERR_OVERFLOW` if a cost would pass `MNK_MAX_COST`.
 */
mnk_status mnk_field_repair(struct mnk_field *field, const struct mnk_grid *grid);

/**
 * A repair that goes only as far as `count` starts need: it sets the field's `cost_limit` to one
 * more than `margin` plus the greatest cost of a start, in place of any that it had.
 *
 * The result is exactly that of a fresh build with that limit. Starts that are blocked or off the
 * grid are passed over, and with none left their greatest cost counts as 0. If an open start has
 * no route, or the limit would pass `MNK_MAX_COST`, there is no limit. Covering again carries on
 * from what is there. Statuses, and what an error leaves behind, as for `mnk_field_repair`.
 */
mnk_status mnk_field_cover(struct mnk_field *field,
                           const struct mnk_grid *grid,
                           const struct mnk_point *starts,
                           size_t count,
                           uint32_t margin);

/**
 * Does `mnk_field_cover`, except that the `cost_limit` never falls, and a field with no limit
 * keeps none. So `starts` need hold only the agents that have strayed out of the field.
 */
mnk_status mnk_field_extend(struct mnk_field *field,
                            const struct mnk_grid *grid,
                            const struct mnk_point *starts,
                            size_t count,
                            uint32_t margin);

/**
 * Starts a rebuild in slices. The field is pending until `mnk_field_step` or `mnk_field_repair`
 * returns `MNK_OK`. `MNK_ERR_LIMIT` past `MNK_MAX_GOALS`.
 */
mnk_status mnk_field_begin(struct mnk_field *field,
                           const struct mnk_grid *grid,
                           const struct mnk_goal *goals,
                           size_t count);

/**
 * Does about `budget` units of a rebuild or repair, taking in any edits since the last step.
 *
 * A unit is about one visit to a cell, and any budget above 0 makes progress. `MNK_OK` when the
 * field is ready, `MNK_PENDING` before, and `MNK_ERR_OVERFLOW` if a cost would pass
 * `MNK_MAX_COST`. How many steps it takes is not promised: lockstep peers agree on a tick, and
 * call `mnk_field_repair` then.
 */
mnk_status mnk_field_step(struct mnk_field *field, const struct mnk_grid *grid, uint32_t budget);

/**
 * Does about `budget` units of `mnk_field_cover`, with the statuses of `mnk_field_step`.
 *
 * The field does not keep the starts, so give them to every step. It covers those of the last.
 */
mnk_status mnk_field_step_cover(struct mnk_field *field,
                                const struct mnk_grid *grid,
                                const struct mnk_point *starts,
                                size_t count,
                                uint32_t margin,
                                uint32_t budget);

/**
 * Gives a rough share of the pending work that is done, from 0 to 1. It never falls during that
 * work, and is 1 only when the field is ready.
 */
mnk_status mnk_field_progress(const struct mnk_field *field, float *out);

/**
 * Changes the goals. If they differ, the field is pending until a repair or steps have done the
 * work that the difference calls for.
 *
 * That is least when goals are changed in place, or added or removed at one place in the array.
 * `MNK_ERR_LIMIT` past `MNK_MAX_GOALS`.
 */
mnk_status mnk_field_set_goals(struct mnk_field *field, const struct mnk_goal *goals, size_t count);

/**
 * Changes the options, keeping the field's memory. If they differ in effect, the field is pending
 * until a rebuild, a repair or steps have built it again; if only `cost_limit` differs, a repair
 * or steps carry on from what is there. `MNK_ERR_UNSUPPORTED` for a back end that this CPU lacks.
 */
mnk_status mnk_field_set_options(struct mnk_field *field, const struct mnk_field_options *options);

/** Gives 1 if the field is ready and was last updated from this grid as it now stands, else 0. */
mnk_status mnk_field_is_current(const struct mnk_field *field,
                                const struct mnk_grid *grid,
                                uint32_t *out);

/* ==== Reading a field ========================================================================= */

/** The cost or goal of a cell that is not in the field. */
#define MNK_UNREACHABLE 0xFFFFFFFF
/** The same in 16-bit cost rasters. */
#define MNK_UNREACHABLE_16 65535

/** In direction rasters, a cell whose next step is a link. */
#define MNK_DIRECTION_LINK 253
/** In direction rasters, a cell where routes end. */
#define MNK_DIRECTION_GOAL 254
/** In direction rasters, a cell that is not in the field. */
#define MNK_DIRECTION_NONE 255

/** In a set of optimal moves, the bit for one or more links. */
#define MNK_OPTIMAL_LINK 256

/**
 * Gives the next cell from (x, y): a neighbour, or the far end of a link.
 *
 * With `MNK_AT_GOAL`, `MNK_NOT_FOUND` or `MNK_PENDING`, that is (x, y) itself.
 */
mnk_status mnk_field_next(const struct mnk_field *field,
                          int32_t x,
                          int32_t y,
                          struct mnk_point *out);

/**
 * Does `mnk_field_next` for `count` cells, and returns `MNK_OK` or `MNK_PENDING`.
 *
 * `each`, which may be NULL, gets every cell's own status. `out` may be `cells`.
 */
mnk_status mnk_field_next_batch(const struct mnk_field *field,
                                const struct mnk_point *cells,
                                size_t count,
                                struct mnk_point *out,
                                mnk_status *each);

/**
 * Gives every move from (x, y) that begins a cheapest route, to whichever goal: bit k for
 * direction k, and `MNK_OPTIMAL_LINK`. It is for callers that break their own ties.
 *
 * The status is that of `mnk_field_next`. A goal has only the moves that cost as little as staying.
 * The field must be up to date with `grid`.
 */
mnk_status mnk_field_optimal_moves(const struct mnk_field *field,
                                   const struct mnk_grid *grid,
                                   int32_t x,
                                   int32_t y,
                                   uint32_t *bits);

/**
 * Gives the least remaining cost from (x, y), in the field's unit.
 *
 * With `MNK_NOT_FOUND` or `MNK_PENDING`, that is `MNK_UNREACHABLE`.
 */
mnk_status mnk_field_cost(const struct mnk_field *field, int32_t x, int32_t y, uint32_t *out);

/**
 * Does `mnk_field_cost` for `count` cells, and returns `MNK_OK` or `MNK_PENDING`.
 *
 * Cells that are not in the field get `MNK_UNREACHABLE`; with `MNK_PENDING`, all do.
 */
mnk_status mnk_field_cost_batch(const struct mnk_field *field,
                                const struct mnk_point *cells,
                                size_t count,
                                uint32_t *out);

/**
 * Gives the index, in the caller's array, of the goal at which the route from (x, y) ends.
 *
 * With `MNK_NOT_FOUND` or `MNK_PENDING`, that is `MNK_UNREACHABLE`.
 */
mnk_status mnk_field_goal(const struct mnk_field *field, int32_t x, int32_t y, uint32_t *index);

/**
 * Gives the route from (x, y) to its goal, both included, in time that follows its length.
 *
 * With `MNK_NOT_FOUND` or `MNK_PENDING`, the length is 0.
 */
mnk_status mnk_field_path(const struct mnk_field *field,
                          int32_t x,
                          int32_t y,
                          struct mnk_point *out,
                          size_t capacity,
                          size_t *length);

/**
 * Copies out the costs of `area`, which must lie on the grid.
 *
 * Cells that are not in the field get `MNK_UNREACHABLE`; with `MNK_PENDING`, all do.
 */
mnk_status mnk_field_read_costs(const struct mnk_field *field,
                                const struct mnk_rect *area,
                                uint32_t *out,
                                size_t row_stride);

/**
 * Copies out the costs of `area` in 16 bits, with `MNK_UNREACHABLE_16` where
 * `mnk_field_read_costs` gives `MNK_UNREACHABLE`.
 *
 * `MNK_ERR_LIMIT`, with nothing written, if a cell of `area` costs 65,535 or more. A `cost_limit`
 * of 65,535 leaves such cells out instead.
 */
mnk_status mnk_field_read_costs_16(const struct mnk_field *field,
                                   const struct mnk_rect *area,
                                   uint16_t *out,
                                   size_t row_stride);

/** Copies out the goal indices of `area`, as `mnk_field_read_costs` does its costs. */
mnk_status mnk_field_read_goals(const struct mnk_field *field,
                                const struct mnk_rect *area,
                                uint32_t *out,
                                size_t row_stride);

/**
 * Copies out the directions of `area`, which must lie on the grid: codes 0 to 7 for +x, -x, +y,
 * -y, +x+y, -x+y, +x-y, -x-y, `MNK_DIRECTION_LINK` or `MNK_DIRECTION_GOAL`. Cells that are not in
 * the field get `MNK_DIRECTION_NONE`; with `MNK_PENDING`, all do.
 */
mnk_status mnk_field_read_directions(const struct mnk_field *field,
                                     const struct mnk_rect *area,
                                     uint8_t *out,
                                     size_t row_stride);

/**
 * Gives a hash of the field's size, costs, goals and directions, for detecting a desync.
 *
 * It is the same on every back end and platform, and reads every cell. With `MNK_PENDING`, nothing
 * is written.
 */
mnk_status mnk_field_checksum(const struct mnk_field *field, uint64_t *out);

/* ==== Steering ================================================================================ */

/**
 * Gives a heading of length 1 for each of `count` world positions, and returns `MNK_OK` or
 * `MNK_PENDING`.
 *
 * `each`, which may be NULL, gets every agent's own status: that of `mnk_field_next` for its cell,
 * `MNK_AT_LINK` if that step is a link, or `MNK_NOT_FOUND` if its position is not finite. With any
 * but `MNK_OK`, the heading is zero. An agent's heading may overwrite its position. `frame` may be
 * NULL, and is refused if floats at its origin do not resolve a 64th of a cell.
 *
 * Headings turn smoothly in open ground, and are the same bits on every platform. Under the
 * default corner rule, an agent that moves at most a quarter of a cell between calls never enters
 * a wall or crosses a barrier, and arrives. Many agents in one call are much faster than one in
 * each.
 */
mnk_status mnk_field_steer(const struct mnk_field *field,
                           const struct mnk_frame *frame,
                           size_t count,
                           const float *x,
                           const float *y,
                           size_t stride,
                           float *heading_x,
                           float *heading_y,
                           size_t heading_stride,
                           mnk_status *each);

/**
 * Does `mnk_field_steer` in 16.16 fixed point, by integer arithmetic alone.
 *
 * Positions are in cells, so they reach the first 32,768 columns and rows. A heading's length is
 * 65,536, to within 1.
 */
mnk_status mnk_field_steer_fixed(const struct mnk_field *field,
                                 size_t count,
                                 const int32_t *x,
                                 const int32_t *y,
                                 size_t stride,
                                 int32_t *heading_x,
                                 int32_t *heading_y,
                                 size_t heading_stride,
                                 mnk_status *each);

/* ==== The host's threads ====================================================================== */

/**
 * Threads that the host lends. The library starts none, and its results are the same for any count.
 */
typedef struct mnk_workers {
    uint32_t struct_size;   /**< `sizeof(mnk_workers)`. */
    uint32_t count;         /**< The most tasks that one call of `run` is given. At least 1. */
    /**
     * Calls `task(work, i)` once for each `i` below `count`, and returns when all have returned. Tasks
     * never wait for each other, so they may run in any order, even one after another.
     */
    void (*run)(void (*task)(void *work, uint32_t index), void *work, uint32_t count, void *user);
    void *user;             /**< It is passed to `run`. */
} mnk_workers;

/* ==== A simulation of units =================================================================== */

/**
 * Runs a game's units: it takes their commands, finds their routes and moves them. The same calls
 * give the same bits on every platform, back end and count of workers.
 */
typedef struct mnk_sim mnk_sim;

/**
 * Names a unit. 0 is none, and a simulation never gives an id twice. For arrays of your own,
 * `id % MNK_MAX_AGENTS` is a small number that no other living unit has.
 */
typedef uint64_t mnk_unit;

/** How a simulation runs. */
typedef struct mnk_sim_options {
    uint32_t struct_size;   /**< `sizeof(mnk_sim_options)`. */
    uint32_t backend;       /**< An `MNK_BACKEND_` value. */
    /**
     * The work that a tick may spend on fields, in units of about one cell. The default follows the
     * size of the grid and the number of units.
     */
    uint32_t budget;
    /** Cells that weigh more than this slow units in proportion. By default none does. */
    uint32_t full_speed_weight;
    uint32_t waits_at_links; /**< 1 makes a unit wait at a link until the game teleports it. */
    /**
     * 1 lets units be added and teleported off the grid. They wait there, cut off, until they are
     * teleported or `mnk_sim_move_to_grid` covers them.
     */
    uint32_t allows_off_grid;
} mnk_sim_options;

/** A flag: the unit passes through other units, though not through walls. */
#define MNK_UNIT_GHOST 1

/** What a new unit is like. Lengths are in the units of the grid's frame. */
typedef struct mnk_unit_options {
    uint32_t struct_size;   /**< `sizeof(mnk_unit_options)`. */
    /** 0 to 31. A unit that stands makes way for its own team, and blocks the others. */
    uint32_t team;
    float radius;           /**< Above 0, and at most 8 cells. */
    float speed;            /**< At most 1,000 cells a second. Nothing pushes a unit of speed 0. */
    float mass;             /**< The heavier of two bodies gives less ground. 0 means 1. */
    uint32_t flags;         /**< Any of the `MNK_UNIT_` flags. */
} mnk_unit_options;

/** Be idle: make way for friends, and drift back. */
#define MNK_COMMAND_STOP 0
/**
 * Go to the point `to`, or to `area`, or within `range` of it. A lone unit stops on its point, and a
 * group fills the ground round it.
 */
#define MNK_COMMAND_MOVE 1
/**
 * Close on `target` until the gap between the two bodies is at most `range`, and again whenever it grows.
 */
#define MNK_COMMAND_CHASE 2
/** Stand, and let nothing push. Routes lead round it. */
#define MNK_COMMAND_HOLD 3
/** Try to move at the velocity `to`. */
#define MNK_COMMAND_DRIVE 4
/** A flag: it follows the units' other commands, instead of taking their place. */
#define MNK_COMMAND_QUEUED 1
/** A flag: on a move, the group keeps its shape and its slowest member's pace. */
#define MNK_COMMAND_IN_FORMATION 2

/** What units are told to do. */
typedef struct mnk_command {
    uint32_t struct_size;   /**< `sizeof(mnk_command)`. */
    uint32_t kind;          /**< `MNK_COMMAND_STOP`, `_MOVE`, `_CHASE`, `_HOLD` or `_DRIVE`. */
    struct mnk_position to; /**< A point, or a velocity. */
    double range;           /**< How near is near enough. */
    mnk_unit target;        /**< The unit to chase. */
    uint32_t flags;         /**< Any of `MNK_COMMAND_QUEUED` and `MNK_COMMAND_IN_FORMATION`. */
    uint32_t reserved;      /**< 0. */
    /**
     * If it has a size, a move goes to the nearest of these cells and not to `to`. If they are all
     * blocked, the units stand round them.
     */
    struct mnk_rect area;
    /**
     * For a move to a place that is blocked, such as a click on a building: a unit that gets this
     * near has arrived, and is not cut off.
     */
    double tolerance;
} mnk_command;

/** Gives units the speed `value`. */
#define MNK_CHANGE_SPEED 1
/** Gives them the radius `value`. */
#define MNK_CHANGE_RADIUS 2
/** Puts them at `to`, which must be on the grid. */
#define MNK_CHANGE_TELEPORT 3
/** Throws them by `to` in a quarter of a second, unless walls or bodies stop them. */
#define MNK_CHANGE_KNOCK_BACK 4
/** Gives them the mass `value`. */
#define MNK_CHANGE_MASS 5
/** Puts them on the team `value`. */
#define MNK_CHANGE_TEAM 6
/**
 * Takes them out of play. They stay where they are, and block no one. No chase or query of a place finds them.
 */
#define MNK_CHANGE_PAUSE 7
/** Puts paused units back in play. */
#define MNK_CHANGE_RESUME 8

/** A change to units that leaves them their commands. */
typedef struct mnk_change {
    uint32_t struct_size;   /**< `sizeof(mnk_change)`. */
    uint32_t kind;          /**< An `MNK_CHANGE_` value. */
    struct mnk_position to; /**< A position, or a displacement. */
    double value;           /**< A speed, a radius, a mass or a team. */
} mnk_change;

/** A unit is as near as it can get, and sets out again when a way opens. */
#define MNK_AGENT_CUT_OFF 5
/** A unit has no command, or holds. */
#define MNK_AGENT_IDLE 6

/** How a unit is faring. It is 48 bytes, and will not grow. */
typedef struct mnk_unit_state {
    mnk_unit id;            /**< 0 if the unit asked for is gone. */
    struct mnk_position position; /**< Its centre. */
    float velocity_x;       /**< In units a second. */
    float velocity_y;       /**< Likewise. */
    float radius;           /**< Its radius. */
    /** For about how long it has been trying to move and getting nowhere. */
    float held_up_seconds;
    /**
     * `MNK_AGENT_IDLE`, `_MOVING`, `_PENDING` (it waits for its route), `_AT_LINK`, `_ARRIVED` (for a
     * chaser, in range) or `_CUT_OFF`.
     */
    uint32_t state;
    uint32_t team;          /**< Its team. */
} mnk_unit_state;

/** What a simulation holds. Set `struct_size` before asking for it. */
typedef struct mnk_sim_info {
    uint32_t struct_size;   /**< `sizeof(mnk_sim_info)`. */
    uint32_t unit_count;    /**< Its units. */
    uint32_t field_count;   /**< Its fields: one for each place and size of body that is in use. */
} mnk_sim_info;

/**
 * Makes a simulation with no units, of the size and frame of `grid`. It keeps a copy of the cells.
 * `MNK_ERR_UNSUPPORTED` for a back end that this CPU lacks.
 */
mnk_status mnk_sim_new(const struct mnk_grid *grid,
                       const struct mnk_sim_options *options,
                       struct mnk_sim **out);

/** Frees a simulation. */
void mnk_sim_free(struct mnk_sim *sim);

/** Lends a simulation threads for its steps and its fields; NULL for none. The struct is copied. */
mnk_status mnk_sim_set_workers(struct mnk_sim *sim, const struct mnk_workers *workers);

/** Sets how deeply two bodies may overlap, as `mnk_crowd_options.overlap` does. A save holds it. */
mnk_status mnk_sim_set_overlap(struct mnk_sim *sim, double overlap);

/**
 * Gives a simulation the size and frame of `grid`, as when a map has grown. Units keep their ids,
 * commands, sizes and places in the world. Those that it does not cover wait, cut off, until one does.
 *
 * `frame` is NULL, unless the world's coordinates have changed too. Then it is where the old grid
 * lies in the new ones. A radius or speed that is now too many cells is cut down.
 */
mnk_status mnk_sim_move_to_grid(struct mnk_sim *sim,
                                const struct mnk_grid *grid,
                                const struct mnk_frame *frame);

/**
 * Adds an idle unit at each of `count` positions, which must be on the grid, and gives their ids.
 * `out` may be NULL. `MNK_ERR_LIMIT` for too great a radius or speed, or more than `MNK_MAX_AGENTS`.
 */
mnk_status mnk_sim_add(struct mnk_sim *sim,
                       const struct mnk_unit_options *options,
                       const struct mnk_position *at,
                       size_t count,
                       mnk_unit *out);

/**
 * Removes units, and passes over those that are gone. Their chasers stop, or go on to their next command.
 */
mnk_status mnk_sim_remove(struct mnk_sim *sim,
                          const mnk_unit *units,
                          size_t count);

/**
 * Gives a group a command, and passes over units that are gone. A unit that is already doing just
 * that carries on, so a command may be given in every tick. A chase of a unit that is gone ends at once.
 *
 * `MNK_ERR_ARGUMENT` for a number that is not finite, and for a chase of no one or of one of `units`.
 */
mnk_status mnk_sim_command(struct mnk_sim *sim,
                           const struct mnk_command *command,
                           const mnk_unit *units,
                           size_t count);

/**
 * Changes units, and passes over those that are gone. One that had arrived is idle after a teleport
 * or a knock-back. `MNK_ERR_LIMIT` for too great a radius or speed.
 */
mnk_status mnk_sim_change(struct mnk_sim *sim,
                          const struct mnk_change *change,
                          const mnk_unit *units,
                          size_t count);

/**
 * Moves the units on by `seconds`, and cuts a long step up. `grid` is of the simulation's size, and
 * may be edited between steps. All that `mnk_crowd_step` promises holds.
 *
 * It allocates only for new routes, edits and holders, and when there are more units than before.
 * `MNK_ERR_LIMIT` for more than 600 seconds. After `MNK_ERR_MEMORY`, part of the step may have been done.
 */
mnk_status mnk_sim_step(struct mnk_sim *sim,
                        const struct mnk_grid *grid,
                        float seconds);

/** Gives the state of each of `count` units. That of one that is gone is all zeros. */
mnk_status mnk_sim_read(const struct mnk_sim *sim,
                        const mnk_unit *units,
                        size_t count,
                        struct mnk_unit_state *out);

/**
 * Gives all that a simulation knows, with its options and its copy of the grid, but not its frame.
 */
mnk_status mnk_sim_save(const struct mnk_sim *sim, uint8_t *out, size_t capacity, size_t *length);

/**
 * Makes a simulation a saved one of the same size. From then on, the same calls on an equal grid give
 * the same bits as if that had gone on. The next step builds whichever of its fields this one lacks.
 *
 * `MNK_ERR_FORMAT` for bytes that are damaged, or of a later version.
 */
mnk_status mnk_sim_load(struct mnk_sim *sim,
                        const uint8_t *bytes,
                        size_t length);

/** Describes what a simulation holds. */
mnk_status mnk_sim_get_info(const struct mnk_sim *sim, struct mnk_sim_info *info);

/* ==== Finding units, and their events ========================================================= */

/** Every unit. */
#define MNK_QUERY_ALL 0
/** Those within `radius` of `at`. */
#define MNK_QUERY_CIRCLE 1
/** Those in the box between `at` and `corner`, along the world's axes. */
#define MNK_QUERY_BOX 2
/**
 * The nearest to `at`, within `radius` unless that is 0. The answer is always one id, which may be 0.
 */
#define MNK_QUERY_NEAREST 3

/** Which units to find, by their centres. It is 56 bytes, and will not grow. */
typedef struct mnk_query {
    uint32_t kind;          /**< An `MNK_QUERY_` value. */
    uint32_t teams;         /**< A bit for each team that counts. 0 means all. */
    struct mnk_position at; /**< A centre, or a corner. */
    struct mnk_position corner; /**< The opposite corner. */
    double radius;          /**< It may be infinite. */
    mnk_unit except;        /**< A unit to leave out, such as the one that asks; or 0. */
} mnk_query;

/**
 * Gives the units that answer each of `count` queries, one answer after another, in an order that the
 * same calls always give. Unless `ends` is NULL, it gets the index in `out` at which each answer ends.
 *
 * The first query after a step or a change sorts the units.
 */
mnk_status mnk_sim_find(const struct mnk_sim *sim,
                        const struct mnk_query *queries,
                        size_t count,
                        size_t *ends,
                        mnk_unit *out,
                        size_t capacity,
                        size_t *length);

/** A unit has stopped at the end of a move. */
#define MNK_EVENT_ARRIVED 0
/** It is as near as it can get. */
#define MNK_EVENT_CUT_OFF 1
/** It has come within range of the unit that it chases. */
#define MNK_EVENT_IN_RANGE 2
/** It has taken a link; or with `waits_at_links`, it waits for the game to move it along one. */
#define MNK_EVENT_AT_LINK 3

/** Something that befell a unit. It is 32 bytes, and will not grow. */
typedef struct mnk_event {
    mnk_unit unit;          /**< The unit, which may have been removed since. */
    struct mnk_position position; /**< Where it was; or at a link, the centre of the far cell. */
    uint32_t kind;          /**< An `MNK_EVENT_` value. Later releases may add others. */
    uint32_t reserved;      /**< 0. */
} mnk_event;

/**
 * Gives the events of the last step: tick by tick, and within a tick in the order of `MNK_QUERY_ALL`.
 */
mnk_status mnk_sim_events(const struct mnk_sim *sim,
                          struct mnk_event *out,
                          size_t capacity,
                          size_t *length);

/**
 * Lends the field that a unit follows now, such as to draw it, or gives NULL and `MNK_NOT_FOUND`.
 *
 * The pointer holds until the simulation next changes or is freed. Never free or update it.
 */
mnk_status mnk_sim_field(const struct mnk_sim *sim, mnk_unit unit, const struct mnk_field **out);

/* ==== Crowds ================================================================================== */

/** The most agents in one call. */
#define MNK_MAX_AGENTS 16777216

/** Go to a goal of `fields[field]`. */
#define MNK_ORDER_FOLLOW 0
/** Try to move at (`drive_x`, `drive_y`). At zero the agent is idle, and makes way. */
#define MNK_ORDER_DRIVE 1
/** Stand. It is moved only out of a wall. */
#define MNK_ORDER_HOLD 2
/** An unused slot, which is neither checked nor written. */
#define MNK_ORDER_ABSENT 3

/** It is on its way, though it may be held up; or it is on the grid and follows no field. */
#define MNK_AGENT_MOVING 0
/** It is at a goal, or as near as the group round it allows. */
#define MNK_AGENT_ARRIVED 1
/** It is off the grid, or has found no way into its field. */
#define MNK_AGENT_NO_ROUTE 2
/** Its field is not ready. It is idle meanwhile. */
#define MNK_AGENT_PENDING 3
/** Its next step is a link, along which the game moves it. */
#define MNK_AGENT_AT_LINK 4

/** A round body in a crowd. Lengths are in the units of the grid's frame. It will not grow. */
typedef struct mnk_agent {
    float x;                /**< Its centre. A step reads and writes it. */
    float y;                /**< Likewise. */
    float velocity_x;       /**< In units a second. A step reads and writes it. */
    float velocity_y;       /**< Likewise. */
    float radius;           /**< Above 0, and at most 8 cells. */
    float speed;            /**< The most that it moves in a second. */
    float mass;             /**< The heavier of two bodies gives less ground. 0 means 1. */
    uint32_t order;         /**< An `MNK_ORDER_` value. */
    /**
     * With `MNK_ORDER_FOLLOW`, an index into the step's fields, or the key that a dispatcher gave it.
     */
    uint32_t field;
    float drive_x;          /**< With `MNK_ORDER_DRIVE`, the velocity that it tries for. */
    float drive_y;          /**< Likewise. */
    uint32_t state;         /**< An `MNK_AGENT_` value. A step reads and writes it. */
    uint32_t memory[4];     /**< The library's. Zero it and `state` with a new order. */
} mnk_agent;

/** What an agent's memory tells. Set `struct_size` before asking for it. */
typedef struct mnk_agent_info {
    uint32_t struct_size;   /**< `sizeof(mnk_agent_info)`. */
    /**
     * For about how long it has been trying to move and getting nowhere. Being pushed back adds to
     * it, and it soon falls to 0 once the agent is under way.
     */
    float held_up_seconds;
    /**
     * 1 if it began its last step in a cell that is not in its field: in a wall, too near one, cut
     * off or beyond the cost limit.
     */
    uint32_t is_outside_field;
} mnk_agent_info;

/** Options and scratch memory for moving agents. It keeps nothing from one step to the next. */
typedef struct mnk_crowd mnk_crowd;

/** How a crowd behaves. */
typedef struct mnk_crowd_options {
    uint32_t struct_size;   /**< `sizeof(mnk_crowd_options)`. */
    uint32_t backend;       /**< An `MNK_BACKEND_` value. The agents move the same on all. */
    /**
     * How deeply two bodies may overlap, as a share of the sum of their radii; at most 1. Above
     * the default of 0.2, agents that are not on one field squeeze past each other.
     */
    double overlap;
    /** Scales the weight that a jam adds; at most 100. The default is 1. */
    double congestion;
} mnk_crowd_options;

/**
 * Makes a crowd. It grows to fit the agents that it is used on. `MNK_ERR_UNSUPPORTED` for a back
 * end that this CPU lacks.
 */
mnk_status mnk_crowd_new(const struct mnk_crowd_options *options, struct mnk_crowd **out);

/** Frees a crowd. */
void mnk_crowd_free(struct mnk_crowd *crowd);

/**
 * Lends a crowd threads for its steps, and for a dispatcher's with it; NULL for none. The struct is copied.
 */
mnk_status mnk_crowd_set_workers(struct mnk_crowd *crowd,
                                 const struct mnk_workers *workers);

/**
 * Moves `count` agents on by `seconds`, with the same bits on every platform. It allocates nothing
 * once the crowd has held that many.
 *
 * `grid` gives the walls and the frame. Each field is of its size, but may come from a derived
 * grid, and may lag behind edits. An agent outside its field finds its own way in over open cells,
 * one inside a wall is moved out, and one off the grid stays where it is.
 *
 * A centre that starts in the open never enters a wall, no two bodies come to overlap by more than
 * the option `overlap`, and no agent outruns its `speed` except to leave a wall.
 *
 * An error names the agent and member, and nothing is written. `MNK_ERR_LIMIT` for a radius over 8
 * cells, a step over 16, or more than `MNK_MAX_AGENTS`. `MNK_ERR_ARGUMENT` if the frame's origin is
 * so far out that floats would round the moves away.
 */
mnk_status mnk_crowd_step(struct mnk_crowd *crowd,
                          const struct mnk_grid *grid,
                          const struct mnk_field *const *fields,
                          size_t field_count,
                          struct mnk_agent *agents,
                          size_t count,
                          size_t stride,
                          float seconds);

/**
 * Sets `busy`, a grid of the same size, to the weights of `grid` on a finer scale, raised where
 * agents are crowded and slow, or hold. Fields that are built on it lead round jams and holders.
 *
 * It opens and blocks nothing of its own. Each call moves the weights part of the way, so call it
 * a few times a second on the same `busy`, which may start as a copy of `grid`. Agents are refused
 * as in `mnk_crowd_step`.
 */
mnk_status mnk_crowd_write_congestion(struct mnk_crowd *crowd,
                                      const struct mnk_grid *grid,
                                      const struct mnk_agent *agents,
                                      size_t count,
                                      size_t stride,
                                      struct mnk_grid *busy);

/** Tells whether an agent is held up, or outside its field. */
mnk_status mnk_agent_get_info(const struct mnk_agent *agent, struct mnk_agent_info *info);

/* ==== Sending a crowd to places =============================================================== */

/**
 * Keeps the fields of a crowd: one any-angle field for each destination and size of body. Each is
 * solved only as far as its followers, repaired in the first step after an edit, and freed when no
 * one follows it.
 */
typedef struct mnk_dispatcher mnk_dispatcher;

/** How a dispatcher solves its fields. */
typedef struct mnk_dispatcher_options {
    uint32_t struct_size;   /**< `sizeof(mnk_dispatcher_options)`. */
    uint32_t backend;       /**< An `MNK_BACKEND_` value. */
} mnk_dispatcher_options;

/** What a dispatcher holds. Set `struct_size` before asking for it. */
typedef struct mnk_dispatcher_info {
    uint32_t struct_size;   /**< `sizeof(mnk_dispatcher_info)`. */
    uint32_t field_count;   /**< The fields that a step has solved and none has freed. */
} mnk_dispatcher_info;

/** Makes a dispatcher. `MNK_ERR_UNSUPPORTED` for a back end that this CPU lacks. */
mnk_status mnk_dispatcher_new(const struct mnk_dispatcher_options *options,
                              struct mnk_dispatcher **out);

/** Frees a dispatcher and its fields. */
void mnk_dispatcher_free(struct mnk_dispatcher *dispatcher);

/**
 * Orders `count` agents to whichever cell of `areas` is cheapest for each. They may be any part of
 * the crowd. It sets their `order`, `field`, `state` and `memory`, and the next step solves the
 * field. An agent that is absent, or has this order already, is left as it is.
 *
 * An agent that can reach no such cell goes as near as it can, as with `mnk_grid_goals_near`.
 * `tolerance` is in the units of the grid's frame, and a wide body adds the room that it needs.
 * There must be an area, and none may be empty, but they may be blocked or leave the grid.
 *
 * `MNK_ERR_LIMIT` for a tolerance over 180 cells, a radius over 8, or more agents or areas than
 * `MNK_MAX_AGENTS`.
 */
mnk_status mnk_dispatcher_send(struct mnk_dispatcher *dispatcher,
                               const struct mnk_grid *grid,
                               const struct mnk_rect *areas,
                               size_t area_count,
                               double tolerance,
                               struct mnk_agent *agents,
                               size_t count,
                               size_t stride);

/**
 * Does `mnk_crowd_step` with the fields that the agents follow, and frees all others. So give it
 * the whole crowd. An agent whose radius has changed moves to the field for its new size.
 *
 * Routes lead round agents that hold. It allocates only when a field is new or must grow, or when
 * holders cover more cells than before. Its errors are those of `mnk_crowd_step`, and
 * `MNK_ERR_ARGUMENT` for a follower that was never sent, or whose field has been freed since.
 * After one, no agent has changed and no destination is forgotten, but fields may be repaired.
 */
mnk_status mnk_dispatcher_step(struct mnk_dispatcher *dispatcher,
                               struct mnk_crowd *crowd,
                               const struct mnk_grid *grid,
                               struct mnk_agent *agents,
                               size_t count,
                               size_t stride,
                               float seconds);

/**
 * Lends the field that an agent's `field` names, to draw it or to find the far end of a link.
 * `MNK_NOT_FOUND`, and NULL, unless a step has solved it and none has freed it.
 *
 * The pointer holds until the dispatcher next sends, steps or is freed. Never free or update it.
 */
mnk_status mnk_dispatcher_field(const struct mnk_dispatcher *dispatcher,
                                uint32_t field,
                                const struct mnk_field **out);

/** Tells how many fields a dispatcher holds. */
mnk_status mnk_dispatcher_get_info(const struct mnk_dispatcher *dispatcher,
                                   struct mnk_dispatcher_info *info);

/* ==== Fleets of robots ======================================================================== */

/** The most robots in a fleet. */
#define MNK_MAX_ROBOTS 16777216

/** A flag: the robot stays at its goal, and is not given another. */
#define MNK_ROBOT_PARKS 1
/** A flag: the robot cannot move or turn in this step. */
#define MNK_ROBOT_HELD 2

/** A robot has a route, but came no nearer to its goal in its last spell of 64 steps. */
#define MNK_AGENT_STUCK 7

/**
 * Moves robots cell by cell, so that no two end a step in one cell, and no two swap. It holds only
 * caches, so a new one goes on exactly as an old one would.
 */
typedef struct mnk_fleet mnk_fleet;

/** One robot. It is 40 bytes, and will not grow. */
typedef struct mnk_robot {
    struct mnk_point cell;  /**< Where it is. A step reads and writes it. */
    struct mnk_point goal;  /**< It may be changed between any two steps. */
    /** With `turning`, the direction that it faces, 0 to 3. A step reads and writes it. */
    uint32_t heading;
    uint32_t flags;         /**< Any of the `MNK_ROBOT_` flags. */
    /** A step sets it to `MNK_AGENT_MOVING`, `_ARRIVED`, `_NO_ROUTE` or `_STUCK`. */
    uint32_t state;
    /** The library's; 0 in a new robot. Save it with the rest. A new goal needs no reset. */
    uint32_t memory[3];
} mnk_robot;

/** How a fleet's robots move. */
typedef struct mnk_fleet_options {
    uint32_t struct_size;   /**< `sizeof(mnk_fleet_options)`. */
    /**
     * 1 gives aisles preferred ways that alternate. A step against one costs three times as much.
     * Robots that park take no notice of them.
     */
    uint32_t lanes;
    /** 1 makes robots move only the way that they face, and take a step for each quarter turn. */
    uint32_t turning;
    /**
     * While tables take more than this, those of goals that no robot has are dropped. It changes no
     * result. 0 means 128 MiB.
     */
    uint32_t cache_bytes;
} mnk_fleet_options;

/** What a fleet holds. Set `struct_size` before asking for it. */
typedef struct mnk_fleet_info {
    uint32_t struct_size;   /**< `sizeof(mnk_fleet_info)`. */
    uint32_t table_count;   /**< The goals that have a table. */
    uint64_t table_bytes;   /**< The memory that those take. */
} mnk_fleet_info;

/** Makes a fleet. */
mnk_status mnk_fleet_new(const struct mnk_fleet_options *options, struct mnk_fleet **out);

/** Frees a fleet and its tables. */
void mnk_fleet_free(struct mnk_fleet *fleet);

/** Lends a fleet threads on which to make its tables; NULL for none. The struct is copied. */
mnk_status mnk_fleet_set_workers(struct mnk_fleet *fleet, const struct mnk_workers *workers);

/**
 * Lets each robot wait, or make one legal 4-way step, link or quarter turn. One may enter a cell that
 * another is leaving, and one with no route makes way.
 *
 * It first takes in the grid's edits, and makes the tables that it lacks. `MNK_ERR_ARGUMENT` for two
 * robots in one cell, or one off the grid. After any error the robots are as they were.
 */
mnk_status mnk_fleet_step(struct mnk_fleet *fleet,
                          const struct mnk_grid *grid,
                          struct mnk_robot *robots,
                          size_t count,
                          size_t stride);

/**
 * Makes at most `budget` of the tables that a step would, and returns `MNK_PENDING` if more are
 * missing. So the first tables, or those after an edit, can be spread over several calls.
 */
mnk_status mnk_fleet_prepare(struct mnk_fleet *fleet,
                             const struct mnk_grid *grid,
                             const struct mnk_robot *robots,
                             size_t count,
                             size_t stride,
                             uint32_t budget);

/** Describes what a fleet holds. */
mnk_status mnk_fleet_get_info(const struct mnk_fleet *fleet, struct mnk_fleet_info *info);

/* ==== Line of sight, waypoints and ways in ==================================================== */

/**
 * Gives 1 if the straight line between two cells' centres crosses only open cells, else 0.
 *
 * An end that is off the grid gives 0. Where the line runs exactly through a corner it obeys
 * `corners`, an `MNK_CORNERS_` value, as a diagonal step does. It looks over barriers.
 */
mnk_status mnk_grid_line_of_sight(const struct mnk_grid *grid,
                                  int32_t from_x,
                                  int32_t from_y,
                                  int32_t to_x,
                                  int32_t to_y,
                                  uint32_t corners,
                                  uint32_t *out);

/**
 * Gives 1 if an agent could move along that line from its first cell to its last: it is in sight,
 * and crosses no barrier the barred way.
 */
mnk_status mnk_grid_line_of_travel(const struct mnk_grid *grid,
                                   int32_t from_x,
                                   int32_t from_y,
                                   int32_t to_x,
                                   int32_t to_y,
                                   uint32_t corners,
                                   uint32_t *out);

/**
 * Gives the route from (x, y) as a few of its cells, start and goal included, to be joined by
 * straight lines.
 *
 * A leg is either one step of the field, or crosses no barrier and touches no wall and no cell
 * heavier than the lightest that the steps it replaces enter. With `MNK_AT_LINK`, they stop at a
 * cell whose next step is a link. The field must be up to date with `grid`. With `MNK_NOT_FOUND`
 * or `MNK_PENDING`, the length is 0. `MNK_ERR_UNSUPPORTED` for a hex or outward field.
 */
mnk_status mnk_field_waypoints(const struct mnk_field *field,
                               const struct mnk_grid *grid,
                               int32_t x,
                               int32_t y,
                               struct mnk_point *out,
                               size_t capacity,
                               size_t *length);

/**
 * Gives the fewest 4-way steps from (x, y) to a cell of the field, both ends included, if there are
 * at most `radius`. It is for an agent that was pushed off its clearance, or is under a building.
 *
 * The steps go over cells that are open in `walls`, a grid of the field's size. A start that is
 * blocked there first leaves the wall by the fewest steps, and never enters one again. No step
 * crosses one of its barriers, and none is a link. Of equally
 * near ends the cheapest wins, then the one with the lowest y, then the lowest x. With
 * `MNK_NOT_FOUND` or `MNK_PENDING`, the length is 0. `MNK_ERR_LIMIT` for a radius over 64.
 */
mnk_status mnk_field_way_in(const struct mnk_field *field,
                            const struct mnk_grid *walls,
                            int32_t x,
                            int32_t y,
                            uint32_t radius,
                            struct mnk_point *out,
                            size_t capacity,
                            size_t *length);

/* ==== Routes to drive ========================================================================= */

/**
 * Gives the route from exactly (x, y) to the centre of its goal's cell, as straight legs in the
 * grid's frame.
 *
 * The legs cross no barrier, keep out of every cell that steering treats as a wall, and cut across
 * graded ground where that weighs no more. With a `spacing` of 0 they are few; otherwise each is
 * divided evenly until none is longer. The field must be current for `grid`.
 *
 * With `MNK_AT_LINK`, it stops at the centre of a cell whose next step is a link. With
 * `MNK_NOT_FOUND` or `MNK_PENDING`, the length is 0. `MNK_ERR_LIMIT` for a spacing under 1/65,536
 * of a cell, and `MNK_ERR_UNSUPPORTED` for a hex or outward field.
 */
mnk_status mnk_field_polyline(const struct mnk_field *field,
                              const struct mnk_grid *grid,
                              double x,
                              double y,
                              double spacing,
                              struct mnk_position *out,
                              size_t capacity,
                              size_t *length);

/* ==== As near as possible ===================================================================== */

/**
 * Gives the goals for an order to go to `area`, or as near as possible within `tolerance`.
 *
 * In a field of these goals, each agent goes to the nearest cell that it can itself reach, and of
 * equally near cells to the cheapest. They do not depend on weights, so that still holds after any
 * edit and repair. The area may be blocked, and may leave the grid. `MNK_NOT_FOUND` if no cell of
 * the grid is near enough.
 *
 * The tolerance is in the units of the grid's frame, from centre to centre; `MNK_ERR_LIMIT` past
 * 180 cells. Start costs rise from 0 to 1,000,000,000 in equal steps, one for each distance, and
 * an agent gives up a nearer cell only if that costs a whole step more to reach. They count
 * towards a `cost_limit`, so limit such a field with `mnk_field_cover`.
 */
mnk_status mnk_grid_goals_near(const struct mnk_grid *grid,
                               const struct mnk_rect *area,
                               double tolerance,
                               struct mnk_goal *out,
                               size_t capacity,
                               size_t *length);

/* ==== Single routes =========================================================================== */

/**
 * Expands by cost so far plus the least that could remain; of equals, the nearer to its end. It
 * solves a 16 x 16 tile at a time from the goal; or with `trace`, a cell at a time from the start.
 */
#define MNK_SEARCH_ASTAR 0
/** Expands a cell at a time, by cost so far; of equals, the one queued first. */
#define MNK_SEARCH_DIJKSTRA 1

/** Reusable memory for questions about single routes, and the answer to the last search. */
typedef struct mnk_search mnk_search;

/** How to search for one route. */
typedef struct mnk_search_options {
    uint32_t struct_size;   /**< `sizeof(mnk_search_options)`. */
    uint32_t movement;      /**< `MNK_MOVE_4`, `MNK_MOVE_8` or `MNK_MOVE_HEX`. */
    uint32_t corners;       /**< An `MNK_CORNERS_` value. */
    uint32_t straight_cost; /**< As in `mnk_field_options`. */
    uint32_t diagonal_cost; /**< As in `mnk_field_options`. */
    uint32_t algorithm;     /**< An `MNK_SEARCH_` value. */
    /**
     * 1 to record every cell that is expanded. This makes A* much slower, and of equally cheap
     * routes it may then pick another.
     */
    uint32_t trace;
    uint32_t hex_layout;    /**< As in `mnk_field_options`. */
} mnk_search_options;

/** The outcome of the last search. Set `struct_size` before asking for it. */
typedef struct mnk_search_info {
    uint32_t struct_size;   /**< `sizeof(mnk_search_info)`. */
    /** The route's cost, as a field would give it; or `MNK_UNREACHABLE`. */
    uint32_t cost;
    uint32_t path_length;   /**< The cells of the route, start and goal included; or 0. */
    /**
     * The cells that were expanded, start and goal included. For A* without `trace`, they are all
     * that got a cost in the tiles that it solved.
     */
    uint32_t expansions;
} mnk_search_info;

/** Makes a search handle. It grows to fit the searches that it is used for. */
mnk_status mnk_search_new(struct mnk_search **out);

/** Frees a search handle. */
void mnk_search_free(struct mnk_search *search);

/**
 * Finds a cheapest route from one start to one goal, and keeps the answer in the handle.
 *
 * `MNK_NOT_FOUND` if there is none, as when either end is blocked or off the grid.
 * `MNK_ERR_OVERFLOW` if it costs more than `MNK_MAX_COST`.
 */
mnk_status mnk_search_run(struct mnk_search *search,
                          const struct mnk_grid *grid,
                          int32_t start_x,
                          int32_t start_y,
                          int32_t goal_x,
                          int32_t goal_y,
                          const struct mnk_search_options *options);

/** Describes the last search. */
mnk_status mnk_search_get_info(const struct mnk_search *search, struct mnk_search_info *info);

/**
 * Gives the last search's route, start and goal included.
 *
 * With `MNK_NOT_FOUND`, the length is 0.
 */
mnk_status mnk_search_path(const struct mnk_search *search,
                           struct mnk_point *out,
                           size_t capacity,
                           size_t *length);

/**
 * Gives the cells that the last search expanded, in order; none unless it was asked for a trace.
 */
mnk_status mnk_search_trace(const struct mnk_search *search,
                            struct mnk_trace_step *out,
                            size_t capacity,
                            size_t *length);

/* ==== Placement checks and nearest cells ====================================================== */

/**
 * Reusable memory for "what if" and "how near" questions.
 *
 * It keeps a grid and fields of its own, and repairs them from one question to the next. So the
 * first question costs a build, and later ones cost what has changed since: keep a probe for each
 * field that you ask about.
 */
typedef struct mnk_probe mnk_probe;

/**
 * Gives the cell in the field that is nearest to (x, y) and at most `radius` cells from it; for an
 * agent that was pushed into a wall or off the grid. A cell in the field is its own nearest.
 *
 * Distance is a straight line between centres, through walls too. Of equally near cells the
 * cheapest wins, then the one with the lowest y, then the lowest x. With `MNK_NOT_FOUND` or
 * `MNK_PENDING`, `*out` is (x, y).
 */
mnk_status mnk_field_nearest(const struct mnk_field *field,
                             int32_t x,
                             int32_t y,
                             uint32_t radius,
                             struct mnk_point *out);

/** Makes a probe. It grows to fit the grids that it is used on. */
mnk_status mnk_probe_new(struct mnk_probe **out);

/** Frees a probe. */
void mnk_probe_free(struct mnk_probe *probe);

/**
 * Gives 1 if blocking `area` would cut off any of `count` starts that is in the field now, else 0.
 *
 * A start is cut off if it lies in `area`, or is left with no route under the field's cost limit.
 * `area` must lie on the grid, and the field must be current for it; neither is changed. With
 * `MNK_PENDING`, nothing is written. `MNK_ERR_OVERFLOW` if a detour would cost too much.
 */
mnk_status mnk_probe_would_cut_off(struct mnk_probe *probe,
                                   const struct mnk_field *field,
                                   const struct mnk_grid *grid,
                                   const struct mnk_rect *area,
                                   const struct mnk_point *starts,
                                   size_t count,
                                   uint32_t *out);

/**
 * As `mnk_probe_would_cut_off`, for a body: as if `area` were blocked in `source`, and `clearance`
 * had taken that in. So it counts a gap that is left too narrow, and a start that is too near.
 *
 * The clearance must be up to date with `source`, and the field with the clearance's grid.
 */
mnk_status mnk_probe_would_cut_off_body(struct mnk_probe *probe,
                                        const struct mnk_field *field,
                                        const struct mnk_clearance *clearance,
                                        const struct mnk_grid *source,
                                        const struct mnk_rect *area,
                                        const struct mnk_point *starts,
                                        size_t count,
                                        uint32_t *out);

/**
 * Gives, of the cells that the start can reach, the nearest to the target; for a click on a
 * building or across a cliff. Of `options`, only those about steps count.
 *
 * Ties are as for `mnk_field_nearest`, with each cell's cost that of its way back to the start; a
 * cell with no way back comes last. If the start is blocked or off the grid: `MNK_NOT_FOUND`, and
 * `*out` is the start. `MNK_ERR_OVERFLOW` if a cost would pass `MNK_MAX_COST`, and
 * `MNK_ERR_UNSUPPORTED` for hex movement.
 */
mnk_status mnk_probe_nearest_reachable(struct mnk_probe *probe,
                                       const struct mnk_grid *grid,
                                       int32_t start_x,
                                       int32_t start_y,
                                       int32_t target_x,
                                       int32_t target_y,
                                       const struct mnk_search_options *options,
                                       struct mnk_point *out);

/* ==== JSON ==================================================================================== */

/**
 * Writes a grid's weights, barriers and links as JSON. The text ends in a NUL, which `*length`
 * counts.
 */
mnk_status mnk_grid_json(const struct mnk_grid *grid, char *out, size_t capacity, size_t *length);

/**
 * Writes a whole field as JSON, in the same bytes on every platform.
 *
 * The text ends in a NUL, which `*length` counts. With `MNK_PENDING`, the length is 0.
 */
mnk_status mnk_field_json(const struct mnk_field *field,
                          char *out,
                          size_t capacity,
                          size_t *length);

/**
 * Writes the route from (x, y) as JSON, tracing the cells followed with their remaining cost.
 *
 * The text ends in a NUL, which `*length` counts. With `MNK_NOT_FOUND`, there is still a text,
 * which says so.
 */
mnk_status mnk_field_path_json(const struct mnk_field *field,
                               int32_t x,
                               int32_t y,
                               char *out,
                               size_t capacity,
                               size_t *length);

/**
 * Writes the last search's route as JSON, with its trace if it recorded one.
 *
 * The text ends in a NUL, which `*length` counts. With `MNK_NOT_FOUND`, there is still a text,
 * which says so.
 */
mnk_status mnk_search_json(const struct mnk_search *search,
                           char *out,
                           size_t capacity,
                           size_t *length);

#ifdef __cplusplus
}
#endif

#endif  /* MOONNAVKIT_H */
