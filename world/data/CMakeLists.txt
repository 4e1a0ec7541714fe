apiary_module(data . apiary_protocol)
