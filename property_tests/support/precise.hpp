#pragma once

#include "assay/number/arithmetic.hpp"
#include "assay/number/decimal.hpp"
#include "assay/number/enclosure.hpp"

#include <array>

/// A plain MPFR number, far more precise than anything that it is compared with.
class Precise {
public:
    static constexpr int bits = 1500;

    Precise(const assay::Rational& value = 0) {
        mpq_t fraction;
        mpq_init(fraction);
        mpq_set_str(fraction, value.to_string().c_str(), 10);
        mpfr_init2(value_, bits);
        mpfr_set_q(value_, fraction, MPFR_RNDN);
        mpq_clear(fraction);
    }
    Precise(const Precise& other) : Precise() { *this = other; }
    Precise& operator=(const Precise& other) {
        mpfr_set(value_, other.value_, MPFR_RNDN);
        return *this;
    }
    ~Precise() { mpfr_clear(value_); }

    Precise then(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const {
        Precise result;
        function(result.value_, value_, MPFR_RNDN);
        return result;
    }
    Precise with(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                 const Precise& other) const {
        Precise result;
        operation(result.value_, value_, other.value_, MPFR_RNDN);
        return result;
    }
    Precise operator+(const Precise& other) const { return with(mpfr_add, other); }
    Precise operator-(const Precise& other) const { return with(mpfr_sub, other); }
    Precise operator*(const Precise& other) const { return with(mpfr_mul, other); }
    Precise operator/(const Precise& other) const { return with(mpfr_div, other); }
    double size() const { return std::fabs(mpfr_get_d(value_, MPFR_RNDN)); }

    /// Whether the enclosure of x holds this number, up to this number's own rounding.
    bool is_in(const assay::Real& x) const {
        assay::detail::Enclosure enclosure(assay::detail::first_precision);
        assay::detail::enclose(x, enclosure);
        static const Precise rounding(assay::Rational(2).pow(200 - bits));
        const Precise slack = (then(mpfr_abs) + Precise(1)) * rounding;
        return mpfr_lessequal_p(enclosure.low(), (*this + slack).value_) &&
               mpfr_lessequal_p((*this - slack).value_, enclosure.high());
    }

private:
    mpfr_t value_;
};

inline double width_of(const assay::Real& x) {
    assay::detail::Enclosure enclosure(assay::detail::first_precision);
    assay::detail::enclose(x, enclosure);
    mpfi_ptr ends = enclosure.get();
    mpfr_sub(&ends->right, &ends->right, &ends->left, MPFR_RNDU);
    return mpfr_get_d(enclosure.high(), MPFR_RNDU);
}

/// A way to evaluate a formula, and the relative width that a few operations may reach in it.
struct Tier {
    assay::Arithmetic arithmetic;
    bool deferred;
    double width;

    assay::Real evaluate(const std::function<assay::Real()>& formula) const {
        const assay::ArithmeticScope scope(arithmetic);
        return deferred ? assay::Real::deferred(formula) : formula();
    }
};

inline constexpr std::array<Tier, 3> tiers{{{assay::filter_arithmetic, false, 0x1p-44},
                                            {assay::exact_arithmetic, false, 0x1p-118},
                                            {assay::exact_arithmetic, true, 0x1p-118}}};
