bni_host_module(bni_worker bni_data bni_models nlohmann_json::nlohmann_json)
