#pragma once

namespace assay {

/// The whole program: parses the arguments, runs the command and returns the exit status.
int run_command_line(int argc, const char* const* argv) noexcept;

} // namespace assay
