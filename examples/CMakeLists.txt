apiary_module(scene scene apiary_server apiary_game)

add_executable(state_hash state_hash.cpp)
apiary_configure(state_hash apiary_scene)
