#include "usable/any_family.hpp"

using namespace assay;

namespace {

/// Predicts a bit with the first probability on its one input, and the second on the null input.
PredictiveFamily single(const Real& given, const Real& null) {
    return PredictiveFamily({{Kernel({Distribution::coin(given)}), Distribution::coin(null)}});
}

} // namespace

TEST_CASE("V-information has its known values with and without optional ignorance") {
    const Joint fair({1, 2}, Distribution::uniform(2));
    CHECK(same(v_information(single(0.25_q, 0.5_q), fair), log2(3) / 2 - 1));
    CHECK(same(v_information(single(0.5_q, 0.25_q), fair), 1 - log2(3) / 2));
    CHECK(same(v_information(single(0.5_q, 0.25_q).closure(), fair), 0));
    CHECK(same(v_information(single(1, 0.5_q), fair), -Real::infinity()));
    CHECK_THROWS_AS(v_information(single(1, 1), fair), Undefined);
    CHECK_THROWS_AS(v_information(single(1, 0.5_q), reversed(fair)), Undefined);
    CHECK_THROWS_AS(PredictiveFamily({}), Undefined);
}

TEST_CASE("the closure adds just the missing constants") {
    CHECK_FALSE(single(0.5_q, 0.25_q).has_optional_ignorance());
    CHECK(single(0.5_q, 0.25_q).closure().members().size() == 3);
    CHECK(single(0.5_q, 0.5_q).has_optional_ignorance());
    for_all([] {
        const PredictiveFamily closed = any_family(any_int(1, 3), any_int(1, 3)).closure();
        RC_ASSERT(closed.has_optional_ignorance());
        RC_ASSERT(closed.closure().members().size() == closed.members().size());
    });
}

TEST_CASE("reading a map of the input is predicting from its image") {
    for_all([] {
        const PredictiveFamily family = any_family(2, 2);
        const Joint p = any_pair_law(3, 2);
        const std::vector view{any_int(1, 2), any_int(1, 2), any_int(1, 2)};
        RC_ASSERT(same(v_information(family.reading(view), p),
                       v_information(family, with_input_mapped(p, view, 2))));
        RC_ASSERT(same(reversed(p)({2, 3}), p({3, 2})));
    });
}

TEST_CASE("the empirical estimate is the difference of two least average losses") {
    for_all([] {
        const PredictiveFamily family = any_family(2, 3);
        std::vector<Observation> sample(any_int(1, 5));
        for (Observation& pair : sample) pair = {any_int(1, 2), any_int(1, 3)};
        Real without = Real::infinity();
        Real with = Real::infinity();
        for (const Predictor& f : family.members()) {
            Real null_product = 1;
            Real product = 1;
            for (const auto& [x, y] : sample) {
                null_product *= f.null(y);
                product *= f.given(x)(y);
            }
            without = min(without, 1 / null_product);
            with = min(with, 1 / product);
        }
        RC_ASSERT(
            same(empirical_v_information(family, sample), log2(without / with) / sample.size()));
    });
}
