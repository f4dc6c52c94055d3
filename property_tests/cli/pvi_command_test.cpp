#include "assay/cli/command_line.hpp"
#include "support/property.hpp"
#include "support/scratch_folder.hpp"

using Catch::Contains;

namespace {

const std::string data = "x,note,label\n1,u,a\n2,v,a\n3,u,a\n7,v,b\n8,u,b\n9,v,b\n";

int pvi(const std::filesystem::path& file, const std::vector<std::string>& flags) {
    std::vector<const char*> arguments{"assay", "pvi", file.c_str(), "--label", "label"};
    for (const std::string& flag : flags) arguments.push_back(flag.c_str());
    return assay::run_command_line(static_cast<int>(arguments.size()), arguments.data());
}

} // namespace

TEST_CASE("pvi writes its files, and replaces them on a second run") {
    const ScratchFolder folder;
    const auto file = folder.write("data.csv", data);
    std::vector<std::string> flags{"--folds",          "3",        "--out",
                                   folder / "out.csv", "--report", folder / "report"};
    REQUIRE(pvi(file, flags) == 0);
    const std::string first = folder.read("out.csv");
    CHECK(first.starts_with("x,note,label,H_yb,H_yx,correct_yx,predicted_label,PVI\n1,u,a,1,"));

    flags.insert(flags.end(), {"--family", "mlp", "--epochs", "3", "--ignore", "note"});
    REQUIRE(pvi(file, flags) == 0);
    CHECK(folder.read("out.csv") != first);
    CHECK_THAT(folder.read("report/pvi.md"),
               Contains("best of 3 epochs") && Contains("| ignored | note |"));
}

TEST_CASE("pvi overwrites neither a user's file nor its own input") {
    const ScratchFolder folder;
    const auto file = folder.write("data.csv", data);
    CHECK(pvi(file, {"--folds", "3", "--out", folder.write("mine.csv", "a,b\n")}) == 2);
    CHECK(folder.read("mine.csv") == "a,b\n");

    folder.write("pvi.md", "My notes");
    CHECK(pvi(file, {"--folds", "3", "--out", folder / "out.csv", "--report", folder.path()}) == 2);
    CHECK(folder.read("pvi.md") == "My notes");
    CHECK_FALSE(exists(folder / "out.csv"));

    REQUIRE(pvi(file, {"--folds", "3", "--out", folder / "out.csv"}) == 0);
    const std::string scored = folder.read("out.csv");
    CHECK(pvi(file, {"--test", folder / "out.csv", "--out", folder / "./out.csv"}) == 2);
    CHECK(folder.read("out.csv") == scored);
}

TEST_CASE("pvi refuses a flag that would have no effect") {
    const ScratchFolder folder;
    const auto file = folder.write("data.csv", data);
    CHECK(pvi(file, {"--test", file}) == 0);
    CHECK(pvi(file, {"--test", file, "--folds", "3"}) == 2);
    CHECK(pvi(file, {"--test", file, "--epochs", "3"}) == 2);
    CHECK(pvi(file, {"--test", file, "--family", "forest"}) == 2);
}
