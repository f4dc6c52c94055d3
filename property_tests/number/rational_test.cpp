#include "assay/number/errors.hpp"
#include "assay/number/rational.hpp"
#include "support/property.hpp"

#include <boost/multiprecision/cpp_int.hpp>

using assay::Rational;
using Plain = boost::multiprecision::cpp_rational;

namespace {

// Terms on both sides of the 64-bit boundary, where the representation changes.
Rational any_integer() {
    const int bits = *rc::gen::element(0, 3, 31, 32, 62, 63, 64, 130);
    return any_int(-1, 1) * Rational(2).pow(bits) + any_int(-3, 3);
}

Rational any_fraction() {
    const Rational bottom = any_integer();
    return bottom.is_zero() ? any_integer() : any_integer() / bottom;
}

Plain plain(const Rational& value) { return Plain(value.to_string()); }

} // namespace

TEST_CASE("fractions agree with an independent implementation") {
    for_all(
        [] {
            const Rational a = any_fraction();
            const Rational b = any_fraction();
            RC_ASSERT((a + b).to_string() == Plain(plain(a) + plain(b)).str());
            RC_ASSERT((a - b).to_string() == Plain(plain(a) - plain(b)).str());
            RC_ASSERT((a * b).to_string() == Plain(plain(a) * plain(b)).str());
            if (!b.is_zero()) RC_ASSERT((a / b).to_string() == Plain(plain(a) / plain(b)).str());
            RC_ASSERT((a < b) == (plain(a) < plain(b)));
            RC_ASSERT(a.floor().is_integer() && a.floor() <= a && a < a.floor() + 1);
            RC_ASSERT((a + b - b).hash() == a.hash());
            RC_ASSERT(*Rational::parse(a.to_string()) == a);
        },
        1000);
}

TEST_CASE("fractions are built in lowest terms, and never over zero") {
    CHECK(Rational(2, -4).to_string() == "-1/2");
    CHECK((-Rational(INT64_MIN)).to_string() == "9223372036854775808");
    CHECK(Rational(UINT64_MAX).to_string() == "18446744073709551615");
    CHECK_THROWS_AS(Rational(1, 0), assay::Undefined);
    CHECK(*Rational::parse("2/4") == Rational(1, 2));
    CHECK(*Rational::parse("-0.125e1") == Rational(-5, 4));
    CHECK(*Rational::parse("010") == 10);
    for (const char* text : {"1/0", "", "-", ".", "1e", "1/2/3", "0x10", "1 "}) {
        CHECK_FALSE(Rational::parse(text));
    }
    CHECK_THROWS_AS(Rational::parse("1e99999999999"), assay::TooLarge);
}

TEST_CASE("no fraction in an interval is simpler than the simplest") {
    for_all([] {
        const Rational low(any_int(-200, 200), any_int(1, 60));
        const Rational high = low + Rational(any_int(0, 5), any_int(1, 300));
        const Rational simplest = simplest_between(low, high);
        RC_ASSERT(low <= simplest && simplest <= high);
        for (int bottom = 1; bottom < simplest.denominator(); ++bottom) {
            RC_ASSERT((low * bottom).ceil() > high * bottom);
        }
    });
}
