apiary_module(settings settings apiary_protocol)
apiary_module(console console apiary_data spdlog::spdlog)
apiary_module(net net apiary_data spdlog::spdlog)
