// The estimate depends only on how often each cell occurs. The outcomes are sorted by integer
// approximations of their errors, and only those too close to the quantile are compared exactly.
#include "assay/number/arithmetic.hpp"
#include "assay/number/node.hpp"
#include "assay/number/work.hpp"
#include "assay/usable/loss_table.hpp"
#include "assay/usable/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

using namespace usable;

constexpr double most_counts = 1e8;

class ErrorLaw {
public:
    ErrorLaw(const PredictiveFamily& family, const Joint& p, int n)
        : support_(family, p, n), n_(n), given_(family, support_.cells, LossTable::Input::given),
          null_(family, support_.cells, LossTable::Input::null), truth_(v_information(family, p)),
          truth_units_(truth_),
          radius_(n * (given_.slack() + null_.slack() + truth_units_.high - truth_units_.low)) {
        const std::size_t cells = support_.cells.size();
        double outcomes = 1;
        for (std::size_t m = 1; m < cells; ++m) outcomes *= 1 + 1.0 * n / m;
        require_affordable(outcomes * (10.0 + cells), "the law of an estimate");
        if (outcomes * cells > most_counts) throw TooLarge("an estimate has too many outcomes");

        for (const Cell& cell : support_.cells)
            choices_.push_back(binomial_terms(n, cell.weight, 1));
        std::vector<int> counts(cells);
        list_outcomes(counts, 0, n);
        spend(8 * std::ssize(outcomes_));
        std::ranges::sort(outcomes_, std::ranges::greater(), &Outcome::error_units);
    }

    Real quantile(const Real& tail) const {
        const Real allowed = tail * pow(support_.total, n_);
        Real above;
        for (auto first = outcomes_.begin();;) {
            // Outcomes on the two sides of a gap of over 2 · radius are certainly in order.
            auto last = first;
            Real with_run = above + weight(*last);
            for (++last; last != outcomes_.end(); ++last) {
                if (last[-1].error_units - last->error_units > 2 * radius_) break;
                with_run += weight(*last);
            }
            if (last == outcomes_.end() || with_run > allowed) {
                return quantile_among({first, last}, allowed - above);
            }
            above = std::move(with_run);
            first = last;
        }
    }

private:
    struct Outcome {
        /// n · |I − Î|, within `radius_`.
        std::int64_t error_units;
        std::size_t counts_start;
    };

    void list_outcomes(std::vector<int>& counts, std::size_t cell, int left) {
        if (cell + 1 < counts.size()) {
            for (counts[cell] = 0; counts[cell] <= left; ++counts[cell]) {
                list_outcomes(counts, cell + 1, left - counts[cell]);
            }
            return;
        }
        counts[cell] = left;
        const std::int64_t estimate = null_.least_in_units(counts) - given_.least_in_units(counts);
        outcomes_.push_back({std::abs(estimate - n_ * truth_units_.low), all_counts_.size()});
        all_counts_.insert(all_counts_.end(), counts.begin(), counts.end());
    }

    std::span<const int> counts_of(const Outcome& outcome) const {
        return std::span(all_counts_).subspan(outcome.counts_start, support_.cells.size());
    }

    Real weight(const Outcome& outcome) const {
        Real product = 1;
        int left = n_;
        for (std::size_t cell = 0; const int count : counts_of(outcome)) {
            product *= choices_[cell++][left][count];
            left -= count;
        }
        return product;
    }

    /// The largest error in the run at which its weight from the top passes `allowed`.
    Real quantile_among(std::span<const Outcome> run, Real allowed) const {
        if (filtering()) {
            // The filter cannot order ties, but it needs only an enclosure.
            const Real unit = Real::fraction(1, std::int64_t{n_} << LossTable::fraction_bits);
            const Real low = std::max<std::int64_t>(run.back().error_units - radius_, 0) * unit;
            const Real high = (run.front().error_units + radius_) * unit;
            if (high.is_plain_zero()) return 0;
            return detail::RealParts::from_interval({low.bounds().low, high.bounds().high});
        }
        struct Level {
            Real error;
            Real weight;
        };
        std::vector<Level> levels; // the distinct errors, largest first
        for (const Outcome& outcome : run) {
            const std::span<const int> counts = counts_of(outcome);
            const Real error = abs(truth_ - (null_.least(counts) - given_.least(counts)) / n_);
            const auto place = std::ranges::partition_point(
                levels, [&](const Level& level) -> bool { return level.error > error; });
            if (place != levels.end() && place->error == error) {
                place->weight += weight(outcome);
            } else {
                levels.insert(place, {error, weight(outcome)});
            }
        }
        for (const Level& level : levels) {
            allowed -= level.weight;
            if (allowed < 0) return level.error;
        }
        return levels.back().error;
    }

    Support support_;
    int n_;
    LossTable given_;
    LossTable null_;
    Real truth_;
    UnitBounds truth_units_;
    std::int64_t radius_;
    /// Per cell, [r][k]: k of the r observations that are left fall on it.
    std::vector<Triangle> choices_;
    std::vector<Outcome> outcomes_;
    std::vector<int> all_counts_;
};

} // namespace

Real estimation_error_quantile(const PredictiveFamily& family, const Joint& p, int n,
                               const Real& tail) {
    if (tail < 0 || tail >= 1) throw Undefined("the tail of a quantile must be in [0, 1)");
    return ErrorLaw(family, p, n).quantile(tail);
}

} // namespace assay
