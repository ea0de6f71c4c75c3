"""The MCP entry point: tools made from the table of operations, over HTTP and stdio."""
