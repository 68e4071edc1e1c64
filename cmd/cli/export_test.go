package cli

var _ = admitsRoutes(routeRow{
	pattern: "/api/exports/{id}", request: "GET /api/exports/00000000-0000-7000-8000-000000000000", roles: "viewer auditor operator admin",
})
