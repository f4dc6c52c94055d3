#pragma once

#include "assay/number/rational.hpp"

#include <array>
#include <span>

namespace assay {

/// The integers that a variable stands for, and the part of them that the search visits.
struct Integers {
    std::optional<std::int64_t> least;
    std::optional<std::int64_t> greatest;
    /// Where the search stops. By default: at `greatest`, or a few dozen above `least`.
    std::optional<std::int64_t> reach;

    Integers searched_to(std::int64_t limit) const { return {least, greatest, limit}; }
    std::int64_t search_from() const;
    std::int64_t search_to() const;
    bool contains(const Rational& value) const;
    bool operator==(const Integers&) const = default;
};

inline Integers at_least(std::int64_t least) { return {least}; }
inline Integers between(std::int64_t least, std::int64_t greatest) { return {least, greatest}; }

/// An interval of real numbers, in which the search tries fractions. A missing end is infinite.
struct Reals {
    std::optional<Rational> low;
    std::optional<Rational> high;
    bool low_open = false;
    bool high_open = false;

    bool contains(const Rational& value) const;
    bool empty() const;
    bool operator==(const Reals&) const = default;
};

/// The factors of a product set, first to last; a plain set has one. The search uses them to
/// find symmetric and algebraic values, and to add and remove points.
class Axes {
public:
    static constexpr int capacity = 16;

    /// The points 1..size.
    Axes(int size = 1) : size_(size) {}
    /// More than `capacity` factors, or one past 2^16, count as one plain set.
    explicit Axes(std::span<const int> sizes);
    /// The subsets of 1..n, where the point k is the set whose members are the bits of k - 1.
    static Axes subsets_of(int n);

    int size() const { return size_; }
    int count() const { return count_; }
    int operator[](int axis) const { return count_ == 1 ? size_ : sizes_[axis]; }
    bool operator==(const Axes& other) const {
        return size_ == other.size_ && count_ == other.count_ &&
               (count_ == 1 || sizes_ == other.sizes_);
    }

private:
    int size_;
    int count_ = 1;
    std::array<std::uint16_t, capacity> sizes_{};
};

/// Conditions that the search meets by construction, in every row of a kernel.
struct MassRules {
    bool positive = false;
    enum class Order : unsigned char { any, decreasing, increasing } order = Order::any;

    bool operator==(const MassRules&) const = default;
};

inline constexpr MassRules full_support{.positive = true};

/// What a claim asks its source for. The answer is a table of fractions, row by row.
struct Request {
    enum class Kind : unsigned char {
        integer, ///< one cell, in `integers`
        reals,   ///< a cell in `reals` for each row
        points,  ///< a cell for each row: a point of `columns`, counted from 1
        subset,  ///< a cell for each row: 1 for a member, or 0
        weights  ///< for each row, a whole weight for each column: a distribution, unnormalised
    };

    Kind kind = Kind::integer;
    Axes rows;
    Axes columns;
    Integers integers;
    Reals reals;
    MassRules rules;

    int width() const { return kind == Kind::weights ? columns.size() : 1; }
    std::size_t cell_count() const { return static_cast<std::size_t>(rows.size()) * width(); }
    /// Whether the cells are a value that this request stands for.
    bool admits(std::span<const Rational> cells) const;
    bool operator==(const Request&) const = default;
};

} // namespace assay
