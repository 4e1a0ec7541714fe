apiary_module(protocol . apiary_tables deflate::deflate OpenSSL::Crypto xxhash::xxhash hwy::hwy)
# Highway includes this into itself, once for each instruction set.
set_source_files_properties(cipher_lanes.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
