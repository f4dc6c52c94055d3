#include "assay/number/coprime_base.hpp"

#include "assay/number/gmp_view.hpp"
#include "assay/number/work.hpp"

#include <array>

namespace assay::detail {

namespace {

constexpr auto small_primes = [] {
    std::array<int, 54> primes{};
    std::size_t count = 0;
    for (int n = 2; count < primes.size(); ++n) {
        bool prime = true;
        for (std::size_t i = 0; i < count; ++i) prime = prime && n % primes[i] != 0;
        if (prime) primes[count++] = n;
    }
    return primes;
}();

// Divides out every factor `base` and returns their number.
std::int64_t remove(Rational& value, const Rational& base) {
    std::int64_t count = 0;
    if (value.is_small() && base.is_small()) {
        std::int64_t rest = value.small_numerator();
        for (; rest % base.small_numerator() == 0; ++count) rest /= base.small_numerator();
        if (count > 0) value = rest;
        return count;
    }
    spend(4 + static_cast<Work>(value.bits() / 512));
    if (mpz_divisible_p(GmpView(value).numerator(), GmpView(base).numerator()) == 0) return 0;
    value /= base;
    // Removing the square first keeps high powers quick.
    count = 1 + 2 * remove(value, base * base);
    return count + remove(value, base);
}

// The root of a perfect power, so that the roots of elements are independent too.
Rational without_power(Rational value) {
    for (unsigned long degree = 2; mpz_perfect_power_p(GmpView(value).numerator()) != 0;) {
        spend(20);
        if (auto root = exact_root(value, degree)) {
            value = std::move(*root);
        } else {
            ++degree;
        }
    }
    return value;
}

} // namespace

std::vector<CoprimeBase::Factor> CoprimeBase::factor(const Rational& value) {
    std::vector<Factor> factors;
    factor_integer(value.numerator(), 1, factors);
    factor_integer(value.denominator(), -1, factors);
    return factors;
}

void CoprimeBase::factor_integer(Rational value, int sign, std::vector<Factor>& factors) {
    const auto take = [&](const Rational& base) {
        if (const auto count = remove(value, base)) factors.push_back({base, sign * count});
    };
    for (const int prime : small_primes) {
        if (value == 1) return;
        take(prime);
    }
    spend(30);
    while (value != 1) {
        spend(static_cast<Work>(large_.size()));
        for (std::size_t i = 0; i < large_.size() && value != 1; ++i) take(large_[i]);
        if (value != 1) insert(value);
    }
}

void CoprimeBase::insert(const Rational& value) {
    for (std::vector<Rational> pending{value}; !pending.empty();) {
        Rational next = std::move(pending.back());
        pending.pop_back();
        for (std::size_t i = 0; i < large_.size() && next != 1; ++i) {
            remove(next, large_[i]);
            const Rational common = gcd(next, large_[i]);
            spend(6);
            if (common == 1) continue;
            pending.insert(pending.end(), {large_[i] / common, next / common, common});
            large_.erase(large_.begin() + static_cast<std::ptrdiff_t>(i));
            split_ = true;
            next = 1;
        }
        if (next != 1) large_.push_back(without_power(next));
    }
}

} // namespace assay::detail
