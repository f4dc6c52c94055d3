#pragma once

#include "assay/number/rational.hpp"

#include <concepts>

namespace assay {

/// An `int` whose quotients are exact fractions and whose overflow throws `TooLarge`, so that
/// `1 / m` in a theorem means what it does on paper. It converts to `int` wherever one is needed.
class Integer {
public:
    explicit Integer(int value) : value_(value) {}
    operator int() const { return value_; }
    operator Rational() const { return value_; }

    /// Throws `TooLarge` if the value is not an `int`.
    static Integer checked(std::int64_t value);

private:
    int value_;
};

namespace detail {
template <typename T>
concept Whole = std::same_as<T, int> || std::same_as<T, Integer>;
template <typename A, typename B>
concept WholePair = Whole<A> && Whole<B>;
} // namespace detail

template <typename A, detail::WholePair<A> B> Integer operator+(A a, B b) {
    return Integer::checked(std::int64_t{int{a}} + int{b});
}
template <typename A, detail::WholePair<A> B> Integer operator-(A a, B b) {
    return Integer::checked(std::int64_t{int{a}} - int{b});
}
template <typename A, detail::WholePair<A> B> Integer operator*(A a, B b) {
    return Integer::checked(std::int64_t{int{a}} * int{b});
}
template <typename A, detail::WholePair<A> B> Rational operator/(A a, B b) {
    return {int{a}, int{b}};
}
inline Integer operator-(Integer a) { return 0 - a; }

} // namespace assay
