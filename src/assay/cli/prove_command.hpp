#pragma once

#include "assay/cli/check_command.hpp"

namespace assay {

/// Checks a goal under constraints, all in the syntax of ITIP and Citip. With no statements, or
/// with `-` alone, it reads them from standard input. Throws `InputError` for bad input.
ExitStatus run_prove(const std::vector<std::string>& statements, const CheckOptions& options);

} // namespace assay
