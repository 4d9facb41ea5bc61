// MoonNavKit for C++17: owners and checked buffers over moonnavkit.h, which documents each call.
// `Field::repair` is `mnk_field_repair`, and so on. It needs no exceptions and no RTTI.
// SPDX-License-Identifier: Apache-2.0

#ifndef MOONNAVKIT_HPP
#define MOONNAVKIT_HPP

#include "moonnavkit.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Beside the C type, where argument-dependent lookup finds them.
constexpr bool operator==(mnk_point a, mnk_point b) {
    return a.x == b.x && a.y == b.y;
}
constexpr bool operator!=(mnk_point a, mnk_point b) {
    return !(a == b);
}

namespace mnk {

/// An answer or an error. Compare it with `MNK_OK`, `MNK_PENDING` and the rest.
class [[nodiscard]] Status {
  public:
    constexpr Status(mnk_status code = MNK_OK) : code_(code) {}
    /// An error that this header found before it called the library. `message` is a literal.
    constexpr Status(mnk_status code, const char *message) : code_(code), message_(message) {}

    constexpr mnk_status code() const { return code_; }
    /// True for errors alone: `MNK_AT_GOAL`, `MNK_NOT_FOUND` and `MNK_PENDING` are answers.
    constexpr bool failed() const { return code_ < 0; }
    /// True for `MNK_OK` alone.
    constexpr explicit operator bool() const { return code_ == MNK_OK; }
    const char *name() const { return mnk_status_name(code_); }

    /// An error's cause, or an answer's name. Read it on the same thread, before the next error.
    const char *message() const {
        if (message_) {
            return message_;
        }
        return failed() ? mnk_last_error() : name();
    }

    friend constexpr bool operator==(Status a, Status b) { return a.code_ == b.code_; }
    friend constexpr bool operator!=(Status a, Status b) { return a.code_ != b.code_; }

  private:
    mnk_status code_;
    const char *message_ = nullptr;
};

/// A status, and what the C call wrote. Where it wrote nothing, `value` is zero or an empty owner.
template <class T> struct [[nodiscard]] Result {
    Status status;
    T value{};

    /// True for `MNK_OK` alone.
    constexpr explicit operator bool() const {
        static_assert(!std::is_same_v<T, bool>, "ambiguous: test .status or .value");
        return status == MNK_OK;
    }
};

namespace detail {

template <class Items>
using Item = std::remove_pointer_t<decltype(std::data(std::declval<Items &>()))>;

template <class From, class To>
using IfSameOrAddsConst =
    std::enable_if_t<std::is_same_v<From, To> || std::is_same_v<const From, To>>;

/// A C struct with every default, and its `struct_size` set.
template <class Struct> struct Sized : Struct {
    constexpr Sized() : Struct{} { this->struct_size = sizeof(Struct); }
};

} // namespace detail

/// Borrows an array, `std::vector`, `std::span` or the like for one call.
template <class T> class Span {
  public:
    constexpr Span() = default;
    constexpr Span(T *data, std::size_t size) : data_(data), size_(size) {}
    constexpr Span(std::initializer_list<std::remove_const_t<T>> items)
        : Span(std::data(items), items.size()) {}
    template <class Items, class = detail::IfSameOrAddsConst<detail::Item<Items>, T>>
    constexpr Span(Items &&items) : Span(std::data(items), std::size(items)) {}

    constexpr T *data() const { return data_; }
    constexpr std::size_t size() const { return size_; }

  private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// The positions or headings of `count` agents, `stride` bytes apart; 0 for two plain arrays.
template <class T> struct Pairs {
    T *x = nullptr;
    T *y = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    template <class U, class = detail::IfSameOrAddsConst<T, U>>
    constexpr operator Pairs<U>() const {
        return {x, y, count, stride};
    }
};

/// Two members of every agent: `pairs(agents, &Agent::x, &Agent::y)`.
template <class Agents, class Member> auto pairs(Agents &&agents, Member x, Member y) {
    auto *first = std::data(agents);
    using Out = Pairs<std::remove_reference_t<decltype(first->*x)>>;
    const std::size_t count = std::size(agents);
    return count ? Out{&(first->*x), &(first->*y), count, sizeof *first} : Out{};
}

/// Two axes of a vector in every agent: `pairs(agents, &Agent::position, &Vec3::x, &Vec3::z)`.
template <class Agents, class Member, class Axis>
auto pairs(Agents &&agents, Member vector, Axis x, Axis y) {
    auto *first = std::data(agents);
    using Out = Pairs<std::remove_reference_t<decltype(first->*vector.*x)>>;
    const std::size_t count = std::size(agents);
    return count ? Out{&(first->*vector.*x), &(first->*vector.*y), count, sizeof *first} : Out{};
}

using Point = mnk_point;
using Rect = mnk_rect;
using Goal = mnk_goal;
using Link = mnk_link;
using TraceStep = mnk_trace_step;
using LoadOptions = detail::Sized<mnk_load_options>;
using MaskOptions = detail::Sized<mnk_mask_options>;
using HeightOptions = detail::Sized<mnk_height_options>;
using Level = detail::Sized<mnk_level>;
using ClearanceOptions = detail::Sized<mnk_clearance_options>;
using FieldOptions = detail::Sized<mnk_field_options>;
using FieldInfo = detail::Sized<mnk_field_info>;
using SearchOptions = detail::Sized<mnk_search_options>;
using SearchInfo = detail::Sized<mnk_search_info>;
using CrowdOptions = detail::Sized<mnk_crowd_options>;
using DispatcherOptions = detail::Sized<mnk_dispatcher_options>;
using DispatcherInfo = detail::Sized<mnk_dispatcher_info>;
using Unit = mnk_unit;
using UnitState = mnk_unit_state;
using Query = mnk_query;
using Event = mnk_event;
using UnitOptions = detail::Sized<mnk_unit_options>;
using Command = detail::Sized<mnk_command>;
using Change = detail::Sized<mnk_change>;
using SimulationOptions = detail::Sized<mnk_sim_options>;
using SimulationInfo = detail::Sized<mnk_sim_info>;
using Robot = mnk_robot;
using Workers = detail::Sized<mnk_workers>;
using FleetOptions = detail::Sized<mnk_fleet_options>;
using FleetInfo = detail::Sized<mnk_fleet_info>;
using AgentInfo = detail::Sized<mnk_agent_info>;

/// A block of cells; by default the whole grid. Strides that go with it are in bytes.
using Area = std::optional<Rect>;

struct Size {
    std::int32_t width;
    std::int32_t height;
};

/// A place in the world.
struct Position {
    double x;
    double y;
};

namespace detail {

/// Calls a function whose last argument is its output.
template <class T, class Function, class... Inputs> Result<T> ask(Function call, Inputs... inputs) {
    Result<T> result;
    result.status = call(inputs..., &result.value);
    return result;
}

template <class Function, class... Inputs>
Result<bool> ask_whether(Function call, Inputs... inputs) {
    const auto answer = ask<std::uint32_t>(call, inputs...);
    return {answer.status, answer.value != 0};
}

template <class Owner, class Function, class... Inputs>
Result<Owner> construct(Function call, Inputs... inputs) {
    const auto made = ask<typename Owner::Handle *>(call, inputs...);
    return {made.status, Owner(made.value)};
}

/// Resizes `out` to a function's answer and fills it, allocating only if it lacks the capacity.
template <class Items, class Function, class... Inputs>
Status collect(Items &out, Function call, Inputs... inputs) {
    auto length = ask<std::size_t>(call, inputs..., out.data(), out.size());
    out.resize(length.value);
    if (length.status == MNK_ERR_BUFFER) {
        length = ask<std::size_t>(call, inputs..., out.data(), out.size());
    }
    if (length.status.failed()) {
        out.clear();
    }
    return length.status;
}

template <class Function, class... Inputs> Result<std::string> text(Function call, Inputs... in) {
    Result<std::string> result;
    result.status = collect(result.value, call, in...);
    if (!result.value.empty()) {
        result.value.pop_back(); // The C string's NUL.
    }
    return result;
}

/// Whether `cells` reaches the end of the last row. Senseless sizes are the library's to refuse.
template <class T> bool covers(Span<T> cells, Size size, std::size_t row_stride) {
    if (size.width <= 0 || size.height <= 0) {
        return true;
    }
    const auto width = static_cast<std::size_t>(size.width);
    if (cells.size() < width) {
        return false;
    }
    const std::size_t spare_bytes = (cells.size() - width) * sizeof(T);
    const std::size_t step = row_stride ? row_stride : width * sizeof(T);
    return spare_bytes / step >= static_cast<std::size_t>(size.height - 1);
}

/// Calls a function that reads or writes an area, which C takes on trust to fit its buffer.
template <class Raster, class Function, class T, class... Rest>
Status transfer(Raster &raster, Function call, Span<T> cells, const Area &area,
                std::size_t row_stride, Rest... rest) {
    const Size size = area ? Size{area->width, area->height} : raster.size().value;
    if (!covers(cells, size, row_stride)) {
        return {MNK_ERR_BUFFER, "the buffer is too small for the area at this row stride"};
    }
    return call(raster.get(), area ? &*area : nullptr, cells.data(), row_stride, rest...);
}

/// Checks the arrays of a batch, of which `each` may be left out.
inline Status check_batch(std::size_t inputs, std::size_t outputs, Span<mnk_status> each) {
    if (outputs < inputs) {
        return {MNK_ERR_BUFFER, "the batch has fewer outputs than inputs"};
    }
    if (each.size() != 0 && each.size() < inputs) {
        return {MNK_ERR_BUFFER, "`each` is shorter than the batch"};
    }
    return MNK_OK;
}

inline mnk_status *or_null(Span<mnk_status> each) {
    return each.size() != 0 ? each.data() : nullptr;
}

/// Owns a handle. Calls on an empty owner, such as a moved-from one, give `MNK_ERR_ARGUMENT`.
template <class T, void (*Free)(T *)> class Owner {
  public:
    using Handle = T;

    Owner() = default;
    /// Takes over a handle from C.
    explicit Owner(T *handle) : handle_(handle) {}

    explicit operator bool() const { return handle_ != nullptr; }
    T *get() { return handle_.get(); }
    const T *get() const { return handle_.get(); }
    /// Hands the handle back to C, for the caller to free.
    [[nodiscard]] T *release() { return handle_.release(); }

  private:
    struct Deleter {
        void operator()(T *handle) const { Free(handle); }
    };
    std::unique_ptr<T, Deleter> handle_;
};

} // namespace detail

/// Where a grid lies in the world. By default cell (x, y) covers [x, x + 1) by [y, y + 1).
struct Frame : detail::Sized<mnk_frame> {
    Result<Point> world_to_cell(Position at) const {
        return detail::ask<Point>(mnk_frame_world_to_cell, this, at.x, at.y);
    }
    Result<Position> cell_to_world(Point cell) const {
        Result<Position> at;
        at.status = mnk_frame_cell_to_world(this, cell.x, cell.y, &at.value.x, &at.value.y);
        return at;
    }
    Result<Point> world_to_hex(std::uint32_t hex_layout, Position at) const {
        return detail::ask<Point>(mnk_frame_world_to_hex, this, hex_layout, at.x, at.y);
    }
    Result<Position> hex_to_world(std::uint32_t hex_layout, Point cell) const {
        Result<Position> at;
        at.status =
            mnk_frame_hex_to_world(this, hex_layout, cell.x, cell.y, &at.value.x, &at.value.y);
        return at;
    }
};

class Grid;
class GridView;

namespace detail {

inline const mnk_position *positions(Span<const Position> all) {
    return reinterpret_cast<const mnk_position *>(all.data());
}

/// What can be asked of both `Grid` and `GridView`.
template <class Self> class GridQueries {
  public:
    Result<Grid> copy() const;
    Result<Size> size() const {
        Result<Size> size;
        size.status = mnk_grid_size(self().get(), &size.value.width, &size.value.height);
        return size;
    }
    Result<Frame> frame() const { return ask<Frame>(mnk_grid_get_frame, self().get()); }
    Result<std::uint32_t> weight(Point cell) const {
        return ask<std::uint32_t>(mnk_grid_weight, self().get(), cell.x, cell.y);
    }
    Status read_weights(Span<std::uint16_t> out, Area area = {}, std::size_t row_stride = 0) const {
        return transfer(self(), mnk_grid_read_weights, out, area, row_stride);
    }
    Result<bool> line_of_sight(Point from, Point to,
                               std::uint32_t corners = MNK_CORNERS_BOTH_OPEN) const {
        return ask_whether(mnk_grid_line_of_sight, self().get(), from.x, from.y, to.x, to.y,
                           corners);
    }
    Result<bool> line_of_travel(Point from, Point to,
                                std::uint32_t corners = MNK_CORNERS_BOTH_OPEN) const {
        return ask_whether(mnk_grid_line_of_travel, self().get(), from.x, from.y, to.x, to.y,
                           corners);
    }
    Status read_barriers(Span<std::uint8_t> out, Area area = {}, std::size_t row_stride = 0) const {
        return transfer(self(), mnk_grid_read_barriers, out, area, row_stride);
    }
    template <class Allocator> Status read_links(std::vector<Link, Allocator> &out) const {
        return collect(out, mnk_grid_read_links, self().get());
    }
    Result<std::size_t> read_links(Span<Link> out) const {
        return ask<std::size_t>(mnk_grid_read_links, self().get(), out.data(), out.size());
    }
    template <class Allocator>
    Status goals_near(Rect area, double tolerance, std::vector<Goal, Allocator> &out) const {
        return collect(out, mnk_grid_goals_near, self().get(), &area, tolerance);
    }
    Result<std::size_t> goals_near(Rect area, double tolerance, Span<Goal> out) const {
        return ask<std::size_t>(mnk_grid_goals_near, self().get(), &area, tolerance, out.data(),
                                out.size());
    }
    Result<float> height_at(Span<const float> heights, Position at) const {
        const mnk_position place{at.x, at.y};
        return ask<float>(mnk_grid_heights_at, self().get(), heights.data(), heights.size(), &place,
                          std::size_t{1});
    }
    Status heights_at(Span<const float> heights, Span<const Position> at, Span<float> out) const {
        if (const Status checked = check_batch(at.size(), out.size(), {}); !checked) {
            return checked;
        }
        return mnk_grid_heights_at(self().get(), heights.data(), heights.size(), positions(at),
                                   at.size(), out.data());
    }
    Result<std::string> json() const { return text(mnk_grid_json, self().get()); }

  private:
    const Self &self() const { return static_cast<const Self &>(*this); }
};

} // namespace detail

/// A map: a weight for every cell.
class Grid : public detail::Owner<mnk_grid, mnk_grid_free>, public detail::GridQueries<Grid> {
  public:
    using Owner::Owner;

    static Result<Grid> create(std::int32_t width, std::int32_t height) {
        return detail::construct<Grid>(mnk_grid_new, width, height);
    }
    static Result<Grid> load(const char *utf8_path, const LoadOptions &options = {}) {
        return detail::construct<Grid>(mnk_grid_load, utf8_path, &options);
    }
    static Result<Grid> load_memory(const void *data, std::size_t size,
                                    const LoadOptions &options = {}) {
        return detail::construct<Grid>(mnk_grid_load_memory, data, size, &options);
    }
    static Result<Grid> load_ros_memory(const void *yaml, std::size_t yaml_size, const void *image,
                                        std::size_t image_size, const LoadOptions &options = {}) {
        return detail::construct<Grid>(mnk_grid_load_ros_memory, yaml, yaml_size, image, image_size,
                                       &options);
    }
    /// What this thread's last load skipped or doubts, a line for each. Show them as warnings.
    static const char *last_load_notes() { return mnk_last_load_notes(); }

    Status set_frame(const Frame &frame) { return mnk_grid_set_frame(get(), &frame); }
    Status set_weight(Point cell, std::uint32_t weight) {
        return mnk_grid_set_weight(get(), cell.x, cell.y, weight);
    }
    Status fill(std::uint32_t weight) { return mnk_grid_fill(get(), nullptr, weight); }
    Status fill(Rect area, std::uint32_t weight) { return mnk_grid_fill(get(), &area, weight); }

    Status fill_circle(Position centre, double radius, std::uint32_t weight) {
        return mnk_grid_fill_circle(get(), centre.x, centre.y, radius, weight);
    }
    Status fill_polygon(Span<const Position> points, double radius, std::uint32_t weight) {
        return mnk_grid_fill_polygon(get(), detail::positions(points), points.size(), radius,
                                     weight);
    }
    Status apply_heights(Span<const float> heights, const HeightOptions &options = {}) {
        return mnk_grid_apply_heights(get(), heights.data(), heights.size(), &options);
    }
    /// Gives a cell under an overpass, or (-1, -1).
    Result<Point> bake(Rect area, const Level &level, const HeightOptions &options,
                       Span<float> heights) {
        return detail::ask<Point>(mnk_grid_bake, get(), &area, &level, &options, heights.data(),
                                  heights.size());
    }

    Status write_weights(Span<const std::uint16_t> weights, Area area = {},
                         std::size_t row_stride = 0) {
        return detail::transfer(*this, mnk_grid_write_weights, weights, area, row_stride);
    }
    Status write_bytes(Span<const std::uint8_t> bytes, Span<const std::uint16_t> table,
                       Area area = {}, std::size_t row_stride = 0) {
        if (table.size() != 256) {
            return {MNK_ERR_ARGUMENT, "`table` must have 256 entries"};
        }
        return detail::transfer(*this, mnk_grid_write_bytes, bytes, area, row_stride, table.data());
    }
    Status write_occupancy(Span<const std::int8_t> data, Area area = {}, std::size_t row_stride = 0,
                           const LoadOptions &options = {}) {
        return detail::transfer(*this, mnk_grid_write_occupancy, data, area, row_stride, &options);
    }
    Status write_costmap(Span<const std::uint8_t> costs, Area area = {}, std::size_t row_stride = 0,
                         const LoadOptions &options = {}) {
        return detail::transfer(*this, mnk_grid_write_costmap, costs, area, row_stride, &options);
    }
    Status write_occupancy_window(Span<const std::int8_t> data, const Frame &frame, Size size,
                                  std::size_t row_stride = 0, const LoadOptions &options = {}) {
        return write_window(mnk_grid_write_occupancy_window, data, frame, size, row_stride,
                            options);
    }
    Status write_costmap_window(Span<const std::uint8_t> costs, const Frame &frame, Size size,
                                std::size_t row_stride = 0, const LoadOptions &options = {}) {
        return write_window(mnk_grid_write_costmap_window, costs, frame, size, row_stride, options);
    }
    Status add_mask(GridView mask, const MaskOptions &options = {});
    Status follow(GridView base, Span<const std::uint16_t> table = {});
    Status follow(GridView base, Span<const std::uint16_t> table, GridView overlay);

    Status set_barriers(Point cell, std::uint32_t bits) {
        return mnk_grid_set_barriers(get(), cell.x, cell.y, bits);
    }
    Status write_barriers(Span<const std::uint8_t> bits, Area area = {},
                          std::size_t row_stride = 0) {
        return detail::transfer(*this, mnk_grid_write_barriers, bits, area, row_stride);
    }
    Status set_thin_wall(Point cell, std::uint32_t direction, bool is_there = true) {
        return mnk_grid_set_thin_wall(get(), cell.x, cell.y, direction, is_there);
    }
    Status make_one_way(Rect area, std::uint32_t direction) {
        return mnk_grid_make_one_way(get(), &area, direction);
    }
    Status enclose(Rect area) { return mnk_grid_enclose(get(), &area); }
    Status set_links(Span<const Link> links) {
        return mnk_grid_set_links(get(), links.data(), links.size());
    }

  private:
    template <class Function, class T>
    Status write_window(Function call, Span<T> cells, const Frame &frame, Size size,
                        std::size_t row_stride, const LoadOptions &options) {
        if (!detail::covers(cells, size, row_stride)) {
            return {MNK_ERR_BUFFER, "the buffer is too small for the window at this row stride"};
        }
        return call(get(), &frame, size.width, size.height, cells.data(), row_stride, &options);
    }
};

template <class Self> Result<Grid> detail::GridQueries<Self>::copy() const {
    return construct<Grid>(mnk_grid_copy, self().get());
}

/// Borrows the grid of a `Grid`, a `Clearance` or C code, which must outlive the view.
class GridView : public detail::GridQueries<GridView> {
  public:
    GridView(const Grid &grid) : handle_(grid.get()) {}
    explicit GridView(const mnk_grid *handle) : handle_(handle) {}

    const mnk_grid *get() const { return handle_; }

  private:
    const mnk_grid *handle_;
};

inline Status Grid::add_mask(GridView mask, const MaskOptions &options) {
    return mnk_grid_add_mask(get(), mask.get(), &options);
}

inline Status Grid::follow(GridView base, Span<const std::uint16_t> table) {
    return mnk_grid_follow(get(), base.get(), table.data(), table.size(), nullptr);
}

inline Status Grid::follow(GridView base, Span<const std::uint16_t> table, GridView overlay) {
    if (!overlay.get()) {
        return {MNK_ERR_ARGUMENT, "`overlay` is empty"};
    }
    return mnk_grid_follow(get(), base.get(), table.data(), table.size(), overlay.get());
}

/// Shapes that block or weight the cells under them, and leave no trace when they move or go.
class Obstacles : public detail::Owner<mnk_obstacles, mnk_obstacles_free> {
  public:
    using Owner::Owner;

    static Result<Obstacles> create() { return detail::construct<Obstacles>(mnk_obstacles_new); }

    Status set(std::uint64_t key, Span<const Position> points, double radius,
               std::uint32_t weight = MNK_BLOCKED) {
        return mnk_obstacles_set(get(), key, detail::positions(points), points.size(), radius,
                                 weight);
    }
    Status remove(std::uint64_t key) { return set(key, {}, 0); }
    Status apply(GridView base, Grid &view) {
        return mnk_obstacles_apply(get(), base.get(), view.get());
    }
};

/// A grid derived from another, in which only the cells where a body fits are open.
class Clearance : public detail::Owner<mnk_clearance, mnk_clearance_free> {
  public:
    using Owner::Owner;

    static Result<Clearance> create(GridView source, const ClearanceOptions &options) {
        return detail::construct<Clearance>(mnk_clearance_new, source.get(), &options);
    }
    Status update(GridView source) { return mnk_clearance_update(get(), source.get()); }
    /// Build the body's fields on this. It holds through updates and moves of the clearance.
    GridView grid() const {
        return GridView(detail::ask<const mnk_grid *>(mnk_clearance_grid, get()).value);
    }
};

/// For every cell that can reach a goal: the least remaining cost, the next cell and the goal.
class Field : public detail::Owner<mnk_field, mnk_field_free> {
  public:
    using Owner::Owner;

    /// A pending field with no goals, for `begin` and then `cover` or `step`.
    static Result<Field> create(const FieldOptions &options = {}) {
        return detail::construct<Field>(mnk_field_new, &options);
    }
    static Result<Field> build(GridView grid, Span<const Goal> goals,
                               const FieldOptions &options = {}) {
        return detail::construct<Field>(mnk_field_build, grid.get(), goals.data(), goals.size(),
                                        &options);
    }
    Result<Field> copy() const { return detail::construct<Field>(mnk_field_copy, get()); }

    Status rebuild(GridView grid, Span<const Goal> goals) {
        return mnk_field_rebuild(get(), grid.get(), goals.data(), goals.size());
    }
    Status repair(GridView grid) { return mnk_field_repair(get(), grid.get()); }
    Status begin(GridView grid, Span<const Goal> goals) {
        return mnk_field_begin(get(), grid.get(), goals.data(), goals.size());
    }
    Status step(GridView grid, std::uint32_t budget) {
        return mnk_field_step(get(), grid.get(), budget);
    }
    Status cover(GridView grid, Span<const Point> starts, std::uint32_t margin) {
        return mnk_field_cover(get(), grid.get(), starts.data(), starts.size(), margin);
    }
    Status extend(GridView grid, Span<const Point> starts, std::uint32_t margin) {
        return mnk_field_extend(get(), grid.get(), starts.data(), starts.size(), margin);
    }
    Status step_cover(GridView grid, Span<const Point> starts, std::uint32_t margin,
                      std::uint32_t budget) {
        return mnk_field_step_cover(get(), grid.get(), starts.data(), starts.size(), margin,
                                    budget);
    }
    Status set_goals(Span<const Goal> goals) {
        return mnk_field_set_goals(get(), goals.data(), goals.size());
    }
    Status set_options(const FieldOptions &options) {
        return mnk_field_set_options(get(), &options);
    }

    Result<FieldInfo> info() const { return detail::ask<FieldInfo>(mnk_field_get_info, get()); }
    Result<Size> size() const {
        const Result<FieldInfo> about = info();
        return {about.status, {about.value.width, about.value.height}};
    }
    Result<float> progress() const { return detail::ask<float>(mnk_field_progress, get()); }
    Result<bool> is_current(GridView grid) const {
        return detail::ask_whether(mnk_field_is_current, get(), grid.get());
    }
    Result<std::uint32_t> goal_status(std::size_t index) const {
        return detail::ask<std::uint32_t>(mnk_field_goal_status, get(), index);
    }
    Result<std::uint64_t> checksum() const {
        return detail::ask<std::uint64_t>(mnk_field_checksum, get());
    }

    Result<Point> next(Point cell) const {
        return detail::ask<Point>(mnk_field_next, get(), cell.x, cell.y);
    }
    Status next_batch(Span<const Point> cells, Span<Point> out, Span<mnk_status> each = {}) const {
        if (const Status sizes = detail::check_batch(cells.size(), out.size(), each); !sizes) {
            return sizes;
        }
        return mnk_field_next_batch(get(), cells.data(), cells.size(), out.data(),
                                    detail::or_null(each));
    }
    Result<std::uint32_t> cost(Point cell) const {
        return detail::ask<std::uint32_t>(mnk_field_cost, get(), cell.x, cell.y);
    }
    Status cost_batch(Span<const Point> cells, Span<std::uint32_t> out) const {
        if (const Status sizes = detail::check_batch(cells.size(), out.size(), {}); !sizes) {
            return sizes;
        }
        return mnk_field_cost_batch(get(), cells.data(), cells.size(), out.data());
    }
    Result<std::uint32_t> goal(Point cell) const {
        return detail::ask<std::uint32_t>(mnk_field_goal, get(), cell.x, cell.y);
    }
    Result<std::uint32_t> optimal_moves(GridView grid, Point cell) const {
        return detail::ask<std::uint32_t>(mnk_field_optimal_moves, get(), grid.get(), cell.x,
                                          cell.y);
    }
    Result<Point> nearest(Point cell, std::uint32_t radius) const {
        return detail::ask<Point>(mnk_field_nearest, get(), cell.x, cell.y, radius);
    }

    /// Here and below, a vector is resized to the answer; a span gets the answer's length back.
    template <class Allocator> Status path(Point from, std::vector<Point, Allocator> &out) const {
        return detail::collect(out, mnk_field_path, get(), from.x, from.y);
    }
    Result<std::size_t> path(Point from, Span<Point> out) const {
        return detail::ask<std::size_t>(mnk_field_path, get(), from.x, from.y, out.data(),
                                        out.size());
    }
    template <class Allocator>
    Status waypoints(GridView grid, Point from, std::vector<Point, Allocator> &out) const {
        return detail::collect(out, mnk_field_waypoints, get(), grid.get(), from.x, from.y);
    }
    Result<std::size_t> waypoints(GridView grid, Point from, Span<Point> out) const {
        return detail::ask<std::size_t>(mnk_field_waypoints, get(), grid.get(), from.x, from.y,
                                        out.data(), out.size());
    }
    template <class Allocator>
    Status polyline(GridView grid, Position from, double spacing,
                    std::vector<Position, Allocator> &out) const {
        return detail::collect(out, write_polyline, get(), grid.get(), from, spacing);
    }
    Result<std::size_t> polyline(GridView grid, Position from, double spacing,
                                 Span<Position> out) const {
        return detail::ask<std::size_t>(write_polyline, get(), grid.get(), from, spacing,
                                        out.data(), out.size());
    }
    template <class Allocator>
    Status way_in(GridView walls, Point from, std::uint32_t radius,
                  std::vector<Point, Allocator> &out) const {
        return detail::collect(out, mnk_field_way_in, get(), walls.get(), from.x, from.y, radius);
    }
    Result<std::size_t> way_in(GridView walls, Point from, std::uint32_t radius,
                               Span<Point> out) const {
        return detail::ask<std::size_t>(mnk_field_way_in, get(), walls.get(), from.x, from.y,
                                        radius, out.data(), out.size());
    }

    Status steer(const Frame &frame, Pairs<const float> positions, Pairs<float> headings,
                 Span<mnk_status> each = {}) const {
        if (const Status sizes = detail::check_batch(positions.count, headings.count, each);
            !sizes) {
            return sizes;
        }
        return mnk_field_steer(get(), &frame, positions.count, positions.x, positions.y,
                               positions.stride, headings.x, headings.y, headings.stride,
                               detail::or_null(each));
    }
    Status steer_fixed(Pairs<const std::int32_t> positions, Pairs<std::int32_t> headings,
                       Span<mnk_status> each = {}) const {
        if (const Status sizes = detail::check_batch(positions.count, headings.count, each);
            !sizes) {
            return sizes;
        }
        return mnk_field_steer_fixed(get(), positions.count, positions.x, positions.y,
                                     positions.stride, headings.x, headings.y, headings.stride,
                                     detail::or_null(each));
    }

    Status read_costs(Span<std::uint32_t> out, Area area = {}, std::size_t row_stride = 0) const {
        return detail::transfer(*this, mnk_field_read_costs, out, area, row_stride);
    }
    Status read_costs_16(Span<std::uint16_t> out, Area area = {},
                         std::size_t row_stride = 0) const {
        return detail::transfer(*this, mnk_field_read_costs_16, out, area, row_stride);
    }
    Status read_goals(Span<std::uint32_t> out, Area area = {}, std::size_t row_stride = 0) const {
        return detail::transfer(*this, mnk_field_read_goals, out, area, row_stride);
    }
    Status read_directions(Span<std::uint8_t> out, Area area = {},
                           std::size_t row_stride = 0) const {
        return detail::transfer(*this, mnk_field_read_directions, out, area, row_stride);
    }

    Result<std::string> json() const { return detail::text(mnk_field_json, get()); }
    Result<std::string> path_json(Point from) const {
        return detail::text(mnk_field_path_json, get(), from.x, from.y);
    }

  private:
    static mnk_status write_polyline(const mnk_field *field, const mnk_grid *grid, Position from,
                                     double spacing, Position *out, std::size_t capacity,
                                     std::size_t *length) {
        static_assert(sizeof(Position) == sizeof(mnk_position), "both are two doubles");
        return mnk_field_polyline(field, grid, from.x, from.y, spacing,
                                  reinterpret_cast<mnk_position *>(out), capacity, length);
    }
};

/// A round body in a crowd. Its methods give an order, and clear what it had of the last.
struct Agent : mnk_agent {
    /// An unused slot.
    constexpr Agent() : mnk_agent{} { order = MNK_ORDER_ABSENT; }
    /// An idle agent of mass 1.
    constexpr Agent(float at_x, float at_y, float body_radius, float top_speed) : mnk_agent{} {
        x = at_x;
        y = at_y;
        radius = body_radius;
        speed = top_speed;
        order = MNK_ORDER_DRIVE;
    }

    /// Sends it to a goal of the field with this index among those of the step.
    constexpr void follow(std::uint32_t field_index) {
        begin(MNK_ORDER_FOLLOW);
        field = field_index;
    }
    /// Has it try for this velocity. It may be called in every tick.
    constexpr void drive(float wanted_x, float wanted_y) {
        if (order != MNK_ORDER_DRIVE) {
            begin(MNK_ORDER_DRIVE);
        }
        drive_x = wanted_x;
        drive_y = wanted_y;
    }
    constexpr void hold() { begin(MNK_ORDER_HOLD); }

    Result<AgentInfo> info() const { return detail::ask<AgentInfo>(mnk_agent_get_info, this); }

  private:
    constexpr void begin(std::uint32_t new_order) {
        order = new_order;
        state = MNK_AGENT_MOVING;
        for (std::uint32_t &word : memory) {
            word = 0;
        }
    }
};

/// Borrows `count` agents that are `stride` bytes apart. `T` is `mnk_agent` or `Robot`, perhaps
/// const.
template <class T> struct Agents {
    T *first = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    constexpr Agents() = default;
    constexpr Agents(T *start, std::size_t size, std::size_t bytes_apart)
        : first(start), count(size), stride(bytes_apart) {}
    /// An array or container of `T`, or of a type derived from it.
    template <class Items,
              class = std::enable_if_t<std::is_convertible_v<detail::Item<Items> *, T *>>>
    constexpr Agents(Items &&items)
        : Agents(std::data(items), std::size(items), sizeof(detail::Item<Items>)) {}
    template <class U, class = detail::IfSameOrAddsConst<U, T>>
    constexpr Agents(Agents<U> other) : Agents(other.first, other.count, other.stride) {}
};

/// The agent inside every one of your structs: `agents(units, &Unit::body)`.
template <class Units, class Member> auto agents(Units &&units, Member member) {
    auto *first = std::data(units);
    constexpr bool is_const = std::is_const_v<std::remove_reference_t<decltype(first->*member)>>;
    using Out = Agents<std::conditional_t<is_const, const mnk_agent, mnk_agent>>;
    const std::size_t count = std::size(units);
    return count ? Out{&(first->*member), count, sizeof *first} : Out{};
}

/// Options and scratch memory for moving agents. It keeps nothing from one step to the next.
class Crowd : public detail::Owner<mnk_crowd, mnk_crowd_free> {
  public:
    using Owner::Owner;

    static Result<Crowd> create(const CrowdOptions &options = {}) {
        return detail::construct<Crowd>(mnk_crowd_new, &options);
    }

    /// Null for none.
    Status set_workers(const Workers *workers) { return mnk_crowd_set_workers(get(), workers); }
    /// `fields` is a list in braces, or a container of `Field`s, pointers to them or C handles.
    template <class Fields = std::initializer_list<std::reference_wrapper<const Field>>>
    Status step(GridView grid, const Fields &fields, Agents<mnk_agent> bodies, float seconds) {
        handles_.clear();
        for (const auto &field : fields) {
            handles_.push_back(handle_of(field));
        }
        return mnk_crowd_step(get(), grid.get(), handles_.data(), handles_.size(), bodies.first,
                              bodies.count, bodies.stride, seconds);
    }
    Status write_congestion(GridView grid, Agents<const mnk_agent> bodies, Grid &busy) {
        return mnk_crowd_write_congestion(get(), grid.get(), bodies.first, bodies.count,
                                          bodies.stride, busy.get());
    }

  private:
    static const mnk_field *handle_of(const Field &field) { return field.get(); }
    static const mnk_field *handle_of(const Field *field) { return field ? field->get() : nullptr; }
    static const mnk_field *handle_of(const mnk_field *field) { return field; }

    std::vector<const mnk_field *> handles_;
};

/// Keeps a crowd's fields: one for each destination and size of body that is in use.
class Dispatcher : public detail::Owner<mnk_dispatcher, mnk_dispatcher_free> {
  public:
    using Owner::Owner;

    static Result<Dispatcher> create(const DispatcherOptions &options = {}) {
        return detail::construct<Dispatcher>(mnk_dispatcher_new, &options);
    }

    Status send(GridView grid, Span<const Rect> areas, double tolerance, Agents<mnk_agent> bodies) {
        return mnk_dispatcher_send(get(), grid.get(), areas.data(), areas.size(), tolerance,
                                   bodies.first, bodies.count, bodies.stride);
    }
    Status step(Crowd &crowd, GridView grid, Agents<mnk_agent> bodies, float seconds) {
        return mnk_dispatcher_step(get(), crowd.get(), grid.get(), bodies.first, bodies.count,
                                   bodies.stride, seconds);
    }
    /// Lends a field for the C queries, until the next `send` or `step`.
    Result<const mnk_field *> field(std::uint32_t key) const {
        return detail::ask<const mnk_field *>(mnk_dispatcher_field, get(), key);
    }
    Result<DispatcherInfo> info() const {
        return detail::ask<DispatcherInfo>(mnk_dispatcher_get_info, get());
    }
};

/// Runs a game's units: it takes their commands, finds their routes and moves them.
class Simulation : public detail::Owner<mnk_sim, mnk_sim_free> {
  public:
    using Owner::Owner;

    static Result<Simulation> create(GridView grid, const SimulationOptions &options = {}) {
        return detail::construct<Simulation>(mnk_sim_new, grid.get(), &options);
    }

    /// Null for none.
    Status set_workers(const Workers *workers) { return mnk_sim_set_workers(get(), workers); }

    Status set_overlap(double overlap) { return mnk_sim_set_overlap(get(), overlap); }
    Status move_to_grid(GridView grid, const Frame *old_frame = nullptr) {
        return mnk_sim_move_to_grid(get(), grid.get(), old_frame);
    }

    Result<Unit> add(const UnitOptions &options, Position at) {
        const mnk_position place{at.x, at.y};
        return detail::ask<Unit>(mnk_sim_add, get(), &options, &place, std::size_t{1});
    }
    Status add(const UnitOptions &options, Span<const Position> at, Span<Unit> out) {
        if (const Status checked = detail::check_batch(at.size(), out.size(), {}); !checked) {
            return checked;
        }
        return mnk_sim_add(get(), &options, detail::positions(at), at.size(), out.data());
    }
    Status remove(Span<const Unit> units) {
        return mnk_sim_remove(get(), units.data(), units.size());
    }
    Status command(const Command &command, Span<const Unit> units) {
        return mnk_sim_command(get(), &command, units.data(), units.size());
    }
    Status change(const Change &change, Span<const Unit> units) {
        return mnk_sim_change(get(), &change, units.data(), units.size());
    }
    Status step(GridView grid, float seconds) { return mnk_sim_step(get(), grid.get(), seconds); }

    /// The `id` of one that is gone is 0.
    Result<UnitState> read(Unit unit) const {
        return detail::ask<UnitState>(mnk_sim_read, get(), &unit, std::size_t{1});
    }
    Status read(Span<const Unit> units, Span<UnitState> out) const {
        if (const Status checked = detail::check_batch(units.size(), out.size(), {}); !checked) {
            return checked;
        }
        return mnk_sim_read(get(), units.data(), units.size(), out.data());
    }
    template <class Allocator>
    Status find(const Query &query, std::vector<Unit, Allocator> &out) const {
        return find(Span<const Query>(&query, 1), {}, out);
    }
    /// `ends` may be left empty.
    template <class Allocator>
    Status find(Span<const Query> queries, Span<std::size_t> ends,
                std::vector<Unit, Allocator> &out) const {
        if (ends.size() != 0 && ends.size() < queries.size()) {
            return {MNK_ERR_BUFFER, "`ends` is shorter than the batch"};
        }
        return detail::collect(out, mnk_sim_find, get(), queries.data(), queries.size(),
                               ends.size() != 0 ? ends.data() : nullptr);
    }
    Result<const mnk_field *> field(Unit unit) const {
        return detail::ask<const mnk_field *>(mnk_sim_field, get(), unit);
    }
    template <class Allocator> Status events(std::vector<Event, Allocator> &out) const {
        return detail::collect(out, mnk_sim_events, get());
    }

    template <class Allocator> Status save(std::vector<std::uint8_t, Allocator> &out) const {
        return detail::collect(out, mnk_sim_save, get());
    }
    Status load(Span<const std::uint8_t> bytes) {
        return mnk_sim_load(get(), bytes.data(), bytes.size());
    }
    Result<SimulationInfo> info() const {
        return detail::ask<SimulationInfo>(mnk_sim_get_info, get());
    }
};

/// Moves robots cell by cell, so that they never collide. It holds only caches.
class Fleet : public detail::Owner<mnk_fleet, mnk_fleet_free> {
  public:
    using Owner::Owner;

    static Result<Fleet> create(const FleetOptions &options = {}) {
        return detail::construct<Fleet>(mnk_fleet_new, &options);
    }

    /// Null for none.
    Status set_workers(const Workers *workers) { return mnk_fleet_set_workers(get(), workers); }
    Status step(GridView grid, Agents<Robot> robots) {
        return mnk_fleet_step(get(), grid.get(), robots.first, robots.count, robots.stride);
    }
    Status prepare(GridView grid, Agents<const Robot> robots, std::uint32_t budget) {
        return mnk_fleet_prepare(get(), grid.get(), robots.first, robots.count, robots.stride,
                                 budget);
    }
    Result<FleetInfo> info() const { return detail::ask<FleetInfo>(mnk_fleet_get_info, get()); }
};

/// Reusable memory for single routes, and the answer to the last search.
class Search : public detail::Owner<mnk_search, mnk_search_free> {
  public:
    using Owner::Owner;

    static Result<Search> create() { return detail::construct<Search>(mnk_search_new); }

    Status run(GridView grid, Point start, Point goal, const SearchOptions &options = {}) {
        return mnk_search_run(get(), grid.get(), start.x, start.y, goal.x, goal.y, &options);
    }
    Result<SearchInfo> info() const { return detail::ask<SearchInfo>(mnk_search_get_info, get()); }
    template <class Allocator> Status path(std::vector<Point, Allocator> &out) const {
        return detail::collect(out, mnk_search_path, get());
    }
    Result<std::size_t> path(Span<Point> out) const {
        return detail::ask<std::size_t>(mnk_search_path, get(), out.data(), out.size());
    }
    template <class Allocator> Status trace(std::vector<TraceStep, Allocator> &out) const {
        return detail::collect(out, mnk_search_trace, get());
    }
    Result<std::size_t> trace(Span<TraceStep> out) const {
        return detail::ask<std::size_t>(mnk_search_trace, get(), out.data(), out.size());
    }
    Result<std::string> json() const { return detail::text(mnk_search_json, get()); }
};

/// Reusable memory for "what if" and "how near" questions.
class Probe : public detail::Owner<mnk_probe, mnk_probe_free> {
  public:
    using Owner::Owner;

    static Result<Probe> create() { return detail::construct<Probe>(mnk_probe_new); }

    Result<bool> would_cut_off(const Field &field, GridView grid, Rect area,
                               Span<const Point> starts) {
        return detail::ask_whether(mnk_probe_would_cut_off, get(), field.get(), grid.get(), &area,
                                   starts.data(), starts.size());
    }
    Result<bool> would_cut_off_body(const Field &field, const Clearance &clearance, GridView source,
                                    Rect area, Span<const Point> starts) {
        return detail::ask_whether(mnk_probe_would_cut_off_body, get(), field.get(),
                                   clearance.get(), source.get(), &area, starts.data(),
                                   starts.size());
    }
    Result<Point> nearest_reachable(GridView grid, Point start, Point target,
                                    const SearchOptions &options = {}) {
        return detail::ask<Point>(mnk_probe_nearest_reachable, get(), grid.get(), start.x, start.y,
                                  target.x, target.y, &options);
    }
};

} // namespace mnk

#endif // MOONNAVKIT_HPP
