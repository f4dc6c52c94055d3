#pragma once

#include "assay/check/result.hpp"

// What continuous-integration services read.
namespace assay {

/// JUnit XML: a test suite per module, and a test case per claim.
std::string junit_xml(const Run& run);

/// GitHub Actions workflow commands: an error on the line of each claim that is not ok.
std::string github_annotations(const Run& run);
/// Markdown for a GitHub Actions step summary, of at most `most_bytes`, failures first.
std::string github_summary(const Run& run, std::size_t most_bytes = 1'000'000);

} // namespace assay
