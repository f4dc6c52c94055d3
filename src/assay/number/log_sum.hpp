#pragma once

#include "assay/number/arithmetic.hpp"
#include "assay/number/real.hpp"

namespace assay {

/// A sum of terms weight * log2(top/bottom) over positive integers: the inner loop of every
/// information measure. The filter bounds the error of the whole sum once, not of each term.
class LogSum {
public:
    void add(std::int64_t weight, detail::Wide top, detail::Wide bottom);
    /// The sum, divided by a positive integer.
    Real over(std::int64_t divisor) const;

private:
    bool filtering_ = filtering();
    detail::Wide whole_bits_ = 0; // from ratios that are powers of two
    double nats_ = 0;
    double magnitude_ = 0;
    int rounded_terms_ = 0;
    Real exact_;
};

} // namespace assay
