#pragma once

#include "assay/probability/joint.hpp"
#include "assay/usable/predictive_family.hpp"

#include <optional>
#include <span>
#include <vector>

namespace assay::usable {

/// A pair (x, y) of positive mass.
struct Cell {
    int x;
    int y;
    /// Its mass, times `Support::total`.
    Real weight;
};

/// Exact arithmetic gets whole weights, which spares it a gcd in every product. The filter gets
/// masses, which do not overflow.
struct Support {
    /// Checks that the law fits the family, and that n is a sample size within the limits.
    Support(const PredictiveFamily& family, const Joint& p, int n);

    std::vector<Cell> cells;
    Real total = 1;
};

/// table[r][k] = C(r, k) aᵏ bʳ⁻ᵏ for k ≤ r ≤ n.
using Triangle = std::vector<std::vector<Real>>;
Triangle binomial_terms(int n, const Real& a, const Real& b);

/// The log losses of some predictors on some cells, for minimising many weighted sums of them.
///
/// Each loss is also held as an integer that is at most `slack()` units of 2^-36 below it. Sums of
/// those are exact, so they order any two totals that are not very close, in any arithmetic.
class LossTable {
public:
    static constexpr int fraction_bits = 36;
    /// With losses under 2^12, a sum over this many observations stays under 2^58.
    static constexpr int most_observations = 1000;

    enum class Input { given, null };
    /// Members that agree on all the cells share a row.
    LossTable(const PredictiveFamily& family, std::span<const Cell> cells, Input input);

    std::size_t rows() const { return losses_.size(); }
    const Real& loss(std::size_t row, std::size_t cell) const { return losses_[row][cell]; }
    std::int64_t slack() const { return slack_; }

    /// The least Σ counts · loss over the rows.
    Real least(std::span<const int> counts) const;
    /// The same in units, within Σ |counts| · `slack()`.
    std::int64_t least_in_units(std::span<const int> counts) const;
    /// The row that gives it, unless another is too close to tell. Counts may be negative.
    std::optional<std::size_t> clear_winner(std::span<const int> counts) const;

private:
    std::int64_t total_in_units(std::size_t row, std::span<const int> counts) const;

    std::vector<std::vector<Real>> losses_;
    std::vector<std::vector<std::int64_t>> units_;
    std::int64_t slack_ = 0;
};

/// Whole numbers of units that enclose a value under 2^12 in size.
struct UnitBounds {
    explicit UnitBounds(const Real& value);

    std::int64_t low;
    std::int64_t high;
};

} // namespace assay::usable
