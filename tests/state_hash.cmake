# A script that runs the example STATE_HASH in several ways, and compares the hashes.

function(hash_of result)
  execute_process(COMMAND ${STATE_HASH} ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  if(NOT output MATCHES " ([0-9a-f]+)\n$")
    message(FATAL_ERROR "state_hash ${ARGN} does not end with a hash:\n${output}")
  endif()
  set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

hash_of(expected 1 150)
foreach(way "2 150" "8 150" "2 150 --scalar" "2 150 --cell-size 4" "2 150 --cell-size 64" "1 150 --nodes 3")
  separate_arguments(arguments UNIX_COMMAND ${way})
  hash_of(found ${arguments})
  if(NOT found STREQUAL expected)
    message(FATAL_ERROR "state_hash ${way} gives ${found}, but state_hash 1 150 gives ${expected}")
  endif()
endforeach()

hash_of(earlier 2 149)
if(earlier STREQUAL expected)
  message(FATAL_ERROR "A tick does not change the hash")
endif()
