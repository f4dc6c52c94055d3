#pragma once

#include "assay/number/rational.hpp"

#include <vector>

namespace assay::detail {

/// Pairwise coprime integers over which every number seen so far factors. The logarithms of such
/// integers are linearly independent over the rationals, and finding them takes only gcds.
class CoprimeBase {
public:
    struct Factor {
        Rational base;
        std::int64_t exponent;
    };

    /// The factors of a positive fraction, extending the base as needed. A base may repeat.
    std::vector<Factor> factor(const Rational& value);
    /// Whether an element has been split since the last call: earlier factors are then still true,
    /// but no longer over this base.
    bool take_split() { return std::exchange(split_, false); }

private:
    void factor_integer(Rational value, int sign, std::vector<Factor>& factors);
    void insert(const Rational& value);

    std::vector<Rational> large_; // the primes below 256 are elements without being listed
    bool split_ = false;
};

} // namespace assay::detail
