// The supremum depends only on each cell's signed count s, the sum of the signs that fell on it.
// Their joint law is even in each s, so it is built for the sizes |s|, one cell at a time.
#include "assay/number/arithmetic.hpp"
#include "assay/number/work.hpp"
#include "assay/usable/loss_table.hpp"
#include "assay/usable/sampling.hpp"

#include <algorithm>

namespace assay {
namespace {

using namespace usable;

/// The expected supremum of Σ s · log f over some of the cells, times (sides · total)ⁿ.
class SignedSum {
public:
    /// Each sign has the weight `sign`: 1 to keep weights whole, or else 1/2.
    SignedSum(const PredictiveFamily& family, std::span<const Cell> cells, const Real& elsewhere,
              const Real& sign, int n)
        : losses_(family, cells, LossTable::Input::given), n_(n), counts_(cells.size()),
          coefficients_(losses_.rows(), std::vector<Real>(cells.size())) {
        // There are about C(n + m, m) 2^m signed vectors, and n terms in the weight of each size.
        double sizes = 1;
        for (std::size_t m = 1; m <= cells.size(); ++m) sizes *= 1 + 1.0 * n / m;
        require_affordable(sizes * (n / 2.0 + std::exp2(std::min<double>(n, cells.size()))),
                           "a Rademacher complexity");
        signs_ = binomial_terms(n, sign, sign);
        for (const Cell& cell : cells) {
            const bool is_last = &cell == &cells.back();
            choices_.push_back(binomial_terms(n, cell.weight, is_last ? 2 * sign * elsewhere : 1));
        }
        for (int left = 0; left <= n; ++left) {
            std::vector<Real>& row = endings_.emplace_back(left + 1);
            for (int k = 0; k <= left; ++k) {
                for (int size = k % 2; size <= k; size += 2) {
                    row[size] += choices_.back()[left][k] * signs_[k][(k + size) / 2];
                }
            }
        }
    }

    Real expected_supremum() {
        std::vector<Real> all_left(n_ + 1);
        all_left.back() = 1;
        visit_sizes(0, all_left);
        Real least_loss = close_calls_;
        for (std::size_t row = 0; row < losses_.rows(); ++row) {
            for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
                least_loss += coefficients_[row][cell] * losses_.loss(row, cell);
            }
        }
        return -least_loss;
    }

private:
    /// weights[r]: of the signed counts so far, with r observations left for the later cells.
    void visit_sizes(std::size_t cell, const std::vector<Real>& weights) {
        const int most = static_cast<int>(weights.size()) - 1;
        for (int size = 0; size <= most; ++size) {
            counts_[cell] = size;
            if (cell + 1 == counts_.size()) {
                Real weight;
                for (int left = size; left <= most; ++left) {
                    if (!weights[left].is_plain_zero())
                        weight += weights[left] * endings_[left][size];
                }
                if (!weight.is_plain_zero()) visit_signs(0, weight);
                continue;
            }
            std::vector<Real> next(most - size + 1);
            for (int left = size; left <= most; ++left) {
                if (weights[left].is_plain_zero()) continue;
                for (int k = size; k <= left; k += 2) {
                    next[left - k] +=
                        weights[left] * choices_[cell][left][k] * signs_[k][(k + size) / 2];
                }
            }
            visit_sizes(cell + 1, next);
        }
    }

    void visit_signs(std::size_t cell, const Real& weight) {
        if (cell == counts_.size()) return add_outcome(weight);
        visit_signs(cell + 1, weight);
        if (counts_[cell] == 0) return;
        counts_[cell] *= -1;
        visit_signs(cell + 1, weight);
        counts_[cell] *= -1;
    }

    void add_outcome(const Real& weight) {
        if (const auto winner = losses_.clear_winner(counts_)) {
            for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
                coefficients_[*winner][cell] += counts_[cell] * weight;
            }
        } else {
            close_calls_ += weight * losses_.least(counts_);
        }
    }

    LossTable losses_;
    int n_;
    std::vector<int> counts_;
    /// [k][j]: j of k signs are positive.
    Triangle signs_;
    /// Per cell, [r][k]: k of r observations fall on it; for the last, the others fall elsewhere.
    std::vector<Triangle> choices_;
    /// [r][s]: the last cell gets the signed count s from r observations.
    Triangle endings_;
    /// Of each loss in the expected least total, so that few logarithms are multiplied.
    std::vector<std::vector<Real>> coefficients_;
    Real close_calls_;
};

/// The cells of each input, if the members combine their predictions for different inputs freely,
/// so that the supremum is a sum over the inputs. Otherwise all the cells together.
std::vector<std::span<const Cell>> independent_parts(const PredictiveFamily& family,
                                                     std::span<const Cell> cells) {
    const std::size_t distinct = LossTable(family, cells, LossTable::Input::given).rows();
    std::vector<std::span<const Cell>> parts;
    std::size_t combinations = 1;
    for (auto first = cells.begin(); first != cells.end() && combinations <= distinct;) {
        const auto last = std::ranges::find_if(
            first, cells.end(), [&](const Cell& cell) { return cell.x != first->x; });
        combinations *=
            LossTable(family, parts.emplace_back(first, last), LossTable::Input::given).rows();
        first = last;
    }
    return combinations == distinct ? parts : std::vector{cells};
}

} // namespace

Real log_bound(const PredictiveFamily& family) {
    Real least = 1;
    for (const Predictor& f : family.members()) {
        for (int x = 1; x <= family.inputs(); ++x) {
            for (int y = 1; y <= family.labels(); ++y) least = min(least, f.given(x)(y));
        }
    }
    return -log2(least);
}

Real rademacher_complexity(const PredictiveFamily& family, const Joint& p, int n) {
    const Support support(family, p, n);
    const Real sign = filtering() ? Real::fraction(1, 2) : 1;
    Real sum;
    for (const std::span<const Cell> part : independent_parts(family, support.cells)) {
        Real elsewhere = support.total;
        for (const Cell& cell : part) elsewhere -= cell.weight;
        sum += SignedSum(family, part, elsewhere, sign, n).expected_supremum();
    }
    return sum / (n * pow(2 * sign * support.total, n));
}

} // namespace assay
