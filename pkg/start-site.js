import "./6acfa9993c7e/start-site.js";
