# From the ground up: a folder may use only those above it in this list.
apiary_module(base base apiary_protocol absl::flat_hash_map absl::flat_hash_set
              absl::inlined_vector xxhash::xxhash)
add_subdirectory(data)
apiary_module(ecs ecs apiary_base)
apiary_module(column column apiary_base apiary_data)
apiary_module(gen gen apiary_column)
apiary_module(entity entity apiary_ecs apiary_column)
apiary_module(block block apiary_entity apiary_gen)
apiary_module(cell cell apiary_block apiary_schema_messages)
apiary_module(syntax syntax apiary_base apiary_data)
apiary_module(command command apiary_cell apiary_syntax)
apiary_module(view view apiary_cell)
apiary_module(game game apiary_command apiary_view)
