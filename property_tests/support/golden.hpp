#pragma once

#include <catch2/catch.hpp>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

/// Compares text with a reviewed file under property_tests/. With ASSAY_UPDATE_GOLDEN set it
/// rewrites the file, and fails so that the change is looked at.
inline void check_golden(const std::string& name, const std::string& actual) {
    const std::string path = "property_tests/" + name;
    std::ifstream file(path, std::ios::binary);
    const std::string expected{std::istreambuf_iterator<char>(file), {}};
    if (std::getenv("ASSAY_UPDATE_GOLDEN") != nullptr)
        std::ofstream(path, std::ios::binary) << actual;
    INFO(path);
    CHECK(actual == expected);
}
