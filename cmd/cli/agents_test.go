package cli

var _ = admitsRoutes(routeRow{pattern: "/api/agent/{call}", request: "POST /api/agent/sync", roles: "agent admin"})
