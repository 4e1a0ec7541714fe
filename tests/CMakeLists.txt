add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)

add_subdirectory(e2e)

# Makes the program and the test NAME_test from the sources in FOLDER.
function(apiary_test name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_test ${sources})
  apiary_configure(${name}_test test_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

apiary_test(protocol protocol apiary_protocol)
foreach(module base data ecs column entity syntax)
  apiary_test(${module} world/${module} apiary_${module})
endforeach()
foreach(module settings console net)
  apiary_test(${module} actors/${module} apiary_${module})
endforeach()

apiary_test(cluster actors/cluster apiary_cluster)

file(GLOB check_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.ci/tests/*.test.js)
add_test(NAME checks COMMAND ${APIARY_NODE} --test ${check_tests})
