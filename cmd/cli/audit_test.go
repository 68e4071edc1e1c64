package cli

var _ = admitsRoutes(routeRow{pattern: "/api/audit/bundle", request: "GET /api/audit/bundle?queue=q", roles: "auditor operator admin"})
