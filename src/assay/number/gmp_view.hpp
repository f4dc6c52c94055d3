#pragma once

#include "assay/number/rational.hpp"

#include <gmp.h>

namespace assay::detail {

/// A read-only GMP fraction with the value of a `Rational`, which must outlive it. No allocation.
class GmpView {
public:
    explicit GmpView(const Rational& value);
    GmpView(const GmpView&) = delete;
    GmpView& operator=(const GmpView&) = delete;

    mpq_srcptr get() const { return value_; }
    mpz_srcptr numerator() const { return mpq_numref(value_); }
    mpz_srcptr denominator() const { return mpq_denref(value_); }

private:
    mp_limb_t limbs_[2] = {};
    mpq_t small_ = {};
    mpq_srcptr value_;
};

/// `value` must be in lowest terms.
Rational from_gmp(mpq_srcptr value);

/// The exact `degree`-th root of a non-negative fraction, if it is a fraction.
std::optional<Rational> exact_root(const Rational& value, unsigned long degree);

} // namespace assay::detail
