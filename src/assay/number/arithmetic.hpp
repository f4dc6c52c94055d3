#pragma once

#include <utility>

namespace assay {

/// How this thread holds a number that no fraction of machine integers represents.
struct Arithmetic {
    enum class Kind : unsigned char {
        /// As an expression, which is enclosed and simplified as far as a comparison needs.
        exact,
        /// As an interval of doubles: fast and sound, but a close comparison is undecided.
        filter,
        /// As an MPFR enclosure of `bits` bits. Only `Real::deferred` uses this.
        enclosing
    };
    Kind kind = Kind::exact;
    int bits = 0;
};

inline constexpr Arithmetic exact_arithmetic{Arithmetic::Kind::exact};
inline constexpr Arithmetic filter_arithmetic{Arithmetic::Kind::filter};

namespace detail {
inline constinit thread_local Arithmetic arithmetic;
} // namespace detail

inline bool filtering() { return detail::arithmetic.kind == Arithmetic::Kind::filter; }

/// Sets this thread's arithmetic while it lives. Outside any scope it is exact.
class ArithmeticScope {
public:
    explicit ArithmeticScope(Arithmetic inner) : outer_(std::exchange(detail::arithmetic, inner)) {}
    ~ArithmeticScope() { detail::arithmetic = outer_; }
    ArithmeticScope(const ArithmeticScope&) = delete;
    ArithmeticScope& operator=(const ArithmeticScope&) = delete;

private:
    Arithmetic outer_;
};

} // namespace assay
