find_package(Catch2 2.13 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

# Test code is glue around optimised libraries, and compiles several times faster this way.
add_compile_options(-O0)
assay_precompile(assay_precompiled_tests <catch2/catch.hpp> <rapidcheck.h>)

# One program per folder, which tests the layer of the same name.
function(assay_test_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE assay_${name} Catch2::Catch2WithMain rapidcheck fmt::fmt ${ARGN})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  assay_compile_with(test_${name} assay_precompiled_tests)
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: " WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

foreach(layer number probability learning usable claim search prove language dataset check)
  assay_test_layer(${layer})
endforeach()
assay_test_layer(report assay::cmark-gfm-extensions assay::cmark-gfm)
