apiary_module(protocol . apiary_tables deflate::deflate OpenSSL::Crypto)
