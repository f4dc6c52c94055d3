#pragma once

#include "assay/number/real.hpp"

#include <mpfi.h>

namespace assay::detail {

/// An MPFI interval with its own precision. It starts as the whole line.
class Enclosure {
public:
    explicit Enclosure(int bits) {
        mpfi_init2(value_, bits);
        forget();
    }
    ~Enclosure() { mpfi_clear(value_); }
    Enclosure(const Enclosure&) = delete;
    Enclosure& operator=(const Enclosure&) = delete;

    mpfi_ptr get() { return value_; }
    mpfi_srcptr get() const { return value_; }
    mpfr_srcptr low() const { return &value_->left; }
    mpfr_srcptr high() const { return &value_->right; }
    int bits() const { return static_cast<int>(mpfi_get_prec(value_)); }

    void forget() {
        mpfr_set_inf(&value_->left, -1);
        mpfr_set_inf(&value_->right, 1);
    }

private:
    mpfi_t value_;
};

inline constexpr int first_precision = 128;
inline constexpr int precision_limit = 8192;

/// Sets `result` to an enclosure of x, computed with the precision of `result` throughout.
void enclose(const Real& x, Enclosure& result);

/// An end of an enclosure as a fraction, unless it is infinite or too long for one.
std::optional<Rational> exact_value(mpfr_srcptr x);

} // namespace assay::detail
