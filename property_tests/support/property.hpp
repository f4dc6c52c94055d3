#pragma once

#include <catch2/catch.hpp>
#include <rapidcheck.h>

#include <sstream>
#include <utility>

/// Checks a RapidCheck property inside a Catch2 test, with a fixed seed.
template <typename Property> void for_all(Property&& property, int cases = 200) {
    rc::detail::TestParams parameters;
    parameters.seed = 0;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                  rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    INFO(message.str());
    REQUIRE(result.template is<rc::detail::SuccessResult>());
}

/// A uniform integer in [low, high] at every test size; plain `inRange` scales with the size.
inline int any_int(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}
