import "./fb9990011b84/start-site.js";
