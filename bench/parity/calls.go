package parity

// knownDifferences are the paths at which Stele 1.5 has keys that we lack. MIGRATION.md names each.
var knownDifferences = []string{
	"doctor.db_health.table_rows.change_history",
	"doctor.db_health.table_rows.chunk_history",
	"doctor.db_health.table_rows.operation_log",
	"doctor.db_health.table_rows.sessions",
	"doctor.map_preview.documents[].indexed_at",
	"doctor.map_preview.documents_omitted",
	"query.results[].edges",
	"query.results[].proximity_boosted",
	"search.results[].edges",
	"search.results[].proximity_boosted",
	"search[].edges",
	"search[].proximity_boosted",
}

var parityTree = map[string]string{
	"shop/prices.py": "def net_price(gross):\n    \"\"\"Take the tax off a price, and round the rest to whole cents.\"\"\"\n    return round(gross / 1.2, 2)\n",
	"shop/cart.py":   "from shop.prices import net_price\n\n\ndef cart_total(items):\n    \"\"\"Add up what the items in a cart cost before tax.\"\"\"\n    return sum(net_price(item) for item in items)\n",
	"README.md":      "# Shop\n\nA cart adds up the price of its items.\n",
	"pyproject.toml": "[project]\nname = \"shop\"\nversion = \"2.0\"\n",
	".gitignore":     ".stele-context/\n__pycache__/\n*.egg-info/\n",

	"store.egg-info/PKG-INFO":               "Name: store\nVersion: 1.0\n",
	"shop/__pycache__/gone.cpython-312.pyc": "",
}

var parityEdits = map[string]string{
	"shop/prices.py": "def net_price(gross):\n    return round(gross / 1.25, 2)\n",
	"shop/stock.py":  "def in_stock(item):\n    return item.count > 0\n",
}

// A parityCall has the members of its arguments. With edit, parityEdits are written first.
type parityCall struct {
	tool, args string
	edit       bool
}

// Where the defaults of Stele 1.5 and 2 differ, the arguments ask both sides for the same shape.
var parityCalls = []parityCall{
	{tool: "index", args: `"paths":["."],"force_reindex":true,"full":true`},
	{tool: "find_definition", args: `"symbol":"net_price","full":true`},
	{tool: "find_references", args: `"symbol":"net_price","full":true`},
	{tool: "search", args: `"query":"price tax","compact":false`},
	{tool: "search", args: `"query":"price tax","compact":true,"return_response_meta":true`},
	{tool: "query", args: `"query":"net_price"`},
	{tool: "agent_grep", args: `"pattern":"net_price","group_by":"scope","session_id":"s"`},
	{tool: "search_text", args: `"pattern":"net_price","session_id":"s"`},
	{tool: "impact_radius", args: `"symbol":"net_price"`},
	{tool: "impact_radius", args: `"symbol":"net_price","summary_mode":true`},
	{tool: "impact_radius", args: `"symbol":"net_price","compact":false`},
	{tool: "coupling", args: `"document_path":"shop/cart.py"`},
	{tool: "annotate", args: `"target":"shop/cart.py","target_type":"document","content":"check rounding","tags":["todo"]`},
	{tool: "bulk_annotate", args: `"annotations":[{"target":"CHUNK","target_type":"chunk","content":"rate is fixed"}]`},
	{tool: "get_annotations", args: `"target":"shop/cart.py"`},
	{tool: "search_annotations", args: `"query":"rounding"`},
	{tool: "annotations", args: `"action":"get"`},
	{tool: "update_annotation", args: `"annotation_id":1,"content":"rounding is fine"`},
	{tool: "map"},
	{tool: "delete_annotation", args: `"annotation_id":2`},
	{tool: "enrichment_plan", args: `"min_tokens":1`},
	{tool: "doctor"},
	{tool: "get_context", args: `"document_paths":["shop/cart.py"]`},
	{tool: "store_chunk_agent_notes", args: `"chunk_id":"CHUNK","notes":"pure"`},
	{tool: "bulk_store_chunk_agent_notes", args: `"notes":{"CHUNK":"pure"}`},
	{tool: "store_semantic_summary", args: `"chunk_id":"CHUNK","summary":"removes tax"`},
	{tool: "bulk_store_summaries", args: `"summaries":{"CHUNK":"removes tax"}`},
	{tool: "store_embedding", args: `"chunk_id":"CHUNK","vector":[1,2],"embedding":[1,2]`},
	{tool: "bulk_store_embeddings", args: `"embeddings":{"CHUNK":[1,2]}`},
	{tool: "get_context", args: `"document_paths":["shop/prices.py"],"session_id":"s"`},
	{tool: "get_search_history", args: `"session_id":"s"`},
	{tool: "get_session_read_files", args: `"session_id":"s"`},
	{tool: "save_kv_state", args: `"session_id":"s","kv_data":{"CHUNK":{"a":1}}`},
	{tool: "save_kv_state", args: `"session_id":"s","kv_data":{"CHUNK":{"a":2}}`},
	{tool: "get_relevant_kv", args: `"session_id":"s","query":"price"`},
	{tool: "list_sessions"},
	{tool: "rollback", args: `"session_id":"s","target_turn":0`},
	{tool: "prune_chunks", args: `"session_id":"s","max_tokens":1`},
	{tool: "rebuild_symbols"},
	{tool: "register_dynamic_symbols", args: `"symbols":[{"name":"on_sale"}],"agent_id":"a"`},
	{tool: "get_dynamic_symbols"},
	{tool: "remove_dynamic_symbols", args: `"agent_id":"a"`},
	{tool: "acquire_document_lock", args: `"document_path":"README.md","agent_id":"a","force":true`},
	{tool: "acquire_document_lock", args: `"document_path":"README.md","agent_id":"b"`},
	{tool: "acquire_document_lock", args: `"document_path":"README.md","agent_id":"b","force":true`},
	{tool: "refresh_document_lock", args: `"document_path":"README.md","agent_id":"b"`},
	{tool: "get_document_lock_status", args: `"document_path":"README.md"`},
	{tool: "document_lock", args: `"action":"conflicts"`},
	{tool: "get_conflicts"},
	{tool: "release_document_lock", args: `"document_path":"README.md","agent_id":"b"`},
	{tool: "release_agent_locks", args: `"agent_id":"b"`},
	{tool: "reap_expired_locks"},
	{tool: "list_agents"},
	{tool: "get_context", args: `"document_paths":["shop/prices.py"],"session_id":"s"`, edit: true},
	{tool: "detect_changes", args: `"session_id":"s","full":true`},
	{tool: "history", args: `"full":true`},
	{tool: "stale_chunks"},
	{tool: "get_chunk_history", args: `"document_path":"shop/prices.py"`},
	{tool: "get_notifications", args: `"full":true`},
	{tool: "prune_history", args: `"max_entries":1`},
	{tool: "llm_embed", args: `"text":"prices include tax","chunk_id":"fact"`},
	{tool: "stats"},
	{tool: "project_brief"},
	{tool: "detect_modality", args: `"path":"a.py"`},
	{tool: "get_supported_formats"},
	{tool: "environment_check"},
	{tool: "clean_bytecache"},
	{tool: "batch", args: `"operations":[{"method":"rebuild_symbol_graph"},{"method":"nothing"}]`},
	{tool: "remove", args: `"document_path":"README.md"`},
}
