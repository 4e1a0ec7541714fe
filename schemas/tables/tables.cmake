add_library(apiary_tables INTERFACE)
