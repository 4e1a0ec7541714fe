# Runs `npm ci` in this folder, unless node_modules already matches the lock file.
# Usage: cmake -D NPM=npm -P install.cmake

# Build trees share one node_modules, and `npm ci` starts by emptying it.
file(LOCK ${CMAKE_CURRENT_LIST_DIR}/.install.lock)

set(stamp ${CMAKE_CURRENT_LIST_DIR}/node_modules/.installed)
file(SHA256 ${CMAKE_CURRENT_LIST_DIR}/package-lock.json wanted)
if(EXISTS ${stamp})
  file(READ ${stamp} installed)
endif()

if(NOT "${installed}" STREQUAL "${wanted}")
  execute_process(COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund
                  WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${stamp} ${wanted})
endif()
